#pragma once

#include <rill/runtime/vector.hpp>
#include <rill/streams/view.hpp>

#include <glm/mat4x4.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

namespace rill {

/// A distance in the model's units, or a share of the diagonal of its bounding box.
struct Length {
  double value;
  bool is_share = false;

  double in_units(double diagonal) const { return is_share ? value * diagonal : value; }
};

constexpr Length percent(double value) { return {value / 100, true}; }

/// Splits every triangle in four, `levels` times.
struct Uniform {
  int levels = 1;
  bool limit = false;  ///< whether the vertices then move onto the limit surface
};

enum class Criterion : std::uint8_t {
  tolerance,    ///< no point of the limit surface is farther from the mesh than the bound
  edge_length,  ///< no edge is longer than the bound
};

/// What becomes of the T-junctions where a triangle meets finer ones.
enum class Cracks : std::uint8_t {
  repair,
  leave_open,
  only_repairs,  ///< repairs them, and keeps only the triangles that this makes
};

/// A camera, perspective or orthographic.
struct Viewpoint {
  glm::dmat4 to_clip;  ///< from the model's coordinates to OpenGL's clip coordinates
  glm::dvec2 pixels;   ///< the picture's width and height
};

/// Splits triangles until they meet a criterion. All vertices lie on the limit surface.
struct Adaptive {
  static constexpr int deepest_level = 30;

  Criterion criterion = Criterion::tolerance;
  Length bound = percent(0.01);
  /// With this, triangles may stop short of the criterion. Without it, they meet it or it throws.
  std::optional<int> max_level = std::nullopt;
  Cracks cracks = Cracks::repair;
  /// With this the bound is in pixels, down to what the mesh's precision can hold, and triangles
  /// that are out of view are not split.
  std::optional<Viewpoint> viewpoint = std::nullopt;
};

/// A triangle that may be split.
struct Candidate {
  std::array<glm::dvec3, 3> corners;  ///< on the limit surface
  std::uint32_t face;                 ///< the input triangle that it lies in
  int level;                          ///< how many splits made it
};

/// Splits the triangles that you select, and repairs round them as `Adaptive` does.
struct Selective {
  int max_level = 1;
  /// For each input triangle, whether it and its parts may be split. If it is empty, all may.
  std::vector<bool> mask = {};
  /// Is called for each level, to run your kernel. `splits` starts as the mask has it, and the
  /// candidates that it leaves true are split.
  std::function<void(View<const Candidate> candidates, View<bool> splits)> choose = nullptr;
  Cracks cracks = Cracks::repair;
};

/// What stays sharp, besides boundaries and non-manifold edges.
struct Creases {
  /// Edges whose faces' normals differ by more than this many degrees.
  std::optional<double> angle = std::nullopt;
  /// Edges by their two input vertices, in either order.
  std::vector<glm::uvec2> edges = {};
  /// Whether the vertices of open borders are fixed, so that those stay where they are.
  bool keep_boundary = false;
};

using Refinement = std::variant<Adaptive, Uniform, Selective>;

struct SubdivideOptions {
  Refinement refinement = Adaptive{};
  Creases creases = {};
  bool normals = false;      ///< whether to give normals although the input has none
  bool input_faces = false;  ///< whether to give each triangle's input triangle
  bool marks = false;        ///< whether to give each triangle's Mark
  bool stitch = true;        ///< whether to join boundary edges that lie in the same place
  bool check = false;        ///< whether to verify that the result has the input's topology
};

/// Throw ArgumentError for a value that is out of range.
void validate(const Refinement& refinement);
void validate(const Creases& creases);

}  // namespace rill
