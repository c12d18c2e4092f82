#pragma once

#include <rill/kernels/subdivision/options.hpp>
#include <rill/models/bounds.hpp>

#include <glm/mat3x3.hpp>

namespace rill::viewer {

enum class Up : std::uint8_t { y, z };

/// From a frame whose y is up to the scene's.
glm::dmat3 upright(Up up);

std::array<glm::dvec3, 8> corners_of(const Bounds& bounds);

/// A perspective camera on a turntable. Pixels count from the picture's top left corner.
struct Camera {
  glm::ivec2 size{1};  ///< the picture's width and height
  int margin = 0;      ///< how many columns on the left a panel hides
  Up up = Up::y;
  glm::dvec3 target{0};
  double distance = 1;
  double yaw = 0.6, pitch = 0.35;  ///< in radians
  glm::dvec3 centre{0};            ///< of the scene
  double radius = 0;               ///< of the scene, or zero until one is framed

  /// Fills the picture with a box, or with these points in it, from the present direction.
  void frame(const Bounds& bounds, std::span<const glm::vec3> points = {});
  void frame(std::span<const glm::vec3> points);
  /// Turns to look at the target from this direction.
  void look_from(glm::dvec3 direction);
  void orbit(glm::dvec2 pixels);
  void pan(glm::dvec2 pixels);
  /// Magnifies about a point, which keeps its pixel. The target moves to that point's depth.
  void zoom(double factor, glm::dvec3 point);

  /// To the eye's coordinates. Their unit is `distance`, so that floats serve at any scale.
  glm::dmat4 view() const;
  glm::dmat4 projection() const;
  Viewpoint viewpoint() const { return {projection() * view(), size}; }

  glm::dvec2 pixel_of(glm::dvec3 point) const;
  /// The point behind a pixel, at a depth buffer's value or else as deep as the target.
  glm::dvec3 point_at(glm::dvec2 pixel, std::optional<double> depth = std::nullopt) const;

  bool operator==(const Camera&) const = default;
};

}  // namespace rill::viewer
