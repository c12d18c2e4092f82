#include <rill/kernels/heightfield/heightfield.hpp>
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
  Stream<Triangle> triangles(triangle_shape(grid), Context(Backend::cpu));
  rill::grid_triangles(grid, triangles);
  return std::move(triangles).to_array();
}

}  // namespace rill::viewer
