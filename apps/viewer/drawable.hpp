#pragma once

#include <rill/models/mesh.hpp>
#include <rill/models/picture.hpp>
#include <rill/viewer/buffer.hpp>

#include <glm/mat4x4.hpp>

namespace rill::viewer {

class Viewer;

enum class Primitive : std::uint8_t {
  triangles,  ///< those in `triangles`, or else each three positions in turn
  lines,      ///< those in `edges`, or else each two positions in turn
  polyline,   ///< through all of the positions
  points,
  image,  ///< `texture` alone, fitted to the picture, behind all else
};

struct Style {
  bool visible = true;
  Colour colour{96, 156, 222, 255};  ///< where there are no colours and no texture
  /// That of back faces. By default they are darker than the front.
  std::optional<Colour> inside = std::nullopt;
  bool lit = true;
  bool flat = false;  ///< whether to ignore the normals
  bool wireframe = false;
  /// Whether to blend by opacity. It is then drawn last, from the front only, and hides nothing.
  bool translucent = false;
  /// Whether what is drawn later covers what was drawn before, whatever its depth. It suits
  /// triangles that overlap in one plane.
  bool layered = false;
  /// Whether it is part of the background: under all other geometry, whatever its depth, and with
  /// edges that are not smoothed. It suits a shadow, and costs a quarter as much.
  bool behind = false;
  /// Whether the triangles' sides and corners are drawn too, unlit, so that none is too thin to
  /// see.
  bool keeps_slivers = false;
  float width = 1.5;        ///< of lines, and the least of points, in pixels at 96 dpi
  float radius = 0;         ///< of points, in the scene's units
  glm::dmat4 transform{1};  ///< from the positions to the scene, without shear or stretch

  bool operator==(const Style&) const = default;
};

/// Something that a viewer draws for as long as it exists. Fill the buffers that it needs, and
/// leave the others empty. Nothing checks that `triangles` and `edges` stay within `positions`. It
/// must not outlive the viewer.
class Drawable {
 public:
  explicit Drawable(Viewer& viewer, Primitive kind = Primitive::triangles);
  Drawable(const Drawable&) = delete;
  Drawable& operator=(const Drawable&) = delete;
  ~Drawable();

  std::array<GlStorage*, 8> buffers() {
    return {&positions, &normals,      &colours,   &triangles,
            &edges,     &face_colours, &texcoords, &texture};
  }

  const Primitive primitive;
  Style style;

  GlBuffer<glm::vec3> positions;
  GlBuffer<glm::vec3> normals;  ///< one for each position
  GlBuffer<Colour> colours;     ///< one for each position
  GlBuffer<Triangle> triangles;
  GlBuffer<glm::uvec2> edges;
  GlBuffer<Colour> face_colours;  ///< one for each triangle; they come before `colours`
  GlBuffer<Texcoords> texcoords;  ///< one for each triangle; the texture comes before all colours
  GlBuffer<Colour> texture;       ///< rows and columns, top row first

 private:
  Viewer* viewer_;
};

/// Two triangles for each cell of a grid of positions. They face up if rows follow z and columns x.
Array<Triangle> grid_triangles(const Shape& grid);

}  // namespace rill::viewer
