#include <rill/viewer/viewer.hpp>

namespace rill::viewer {

Drawable::Drawable(Viewer& viewer, Primitive kind)
    : primitive(kind),
      positions(viewer.bridge()),
      normals(viewer.bridge()),
      colours(viewer.bridge()),
      triangles(viewer.bridge()),
      edges(viewer.bridge()),
      face_colours(viewer.bridge()),
      texcoords(viewer.bridge()),
      texture(viewer.bridge()),
      viewer_(&viewer) {
  if (kind == Primitive::points) style.width = 6;
  viewer.add(*this);
}

Drawable::~Drawable() { viewer_->remove(*this); }

Array<Triangle> grid_triangles(const Shape& grid) {
  if (grid.x < 2 || grid.y < 2) return {};
  Array<Triangle> triangles(2 * (grid.y - 1) * (grid.x - 1));
  Triangle* next = triangles.begin();
  for (std::int64_t row = 0; row + 1 < grid.y; ++row) {
    for (std::int64_t at = row * grid.x; at + 1 < (row + 1) * grid.x; ++at) {
      *next++ = Triangle(at, at + grid.x, at + 1);
      *next++ = Triangle(at + 1, at + grid.x, at + grid.x + 1);
    }
  }
  return triangles;
}

}  // namespace rill::viewer
