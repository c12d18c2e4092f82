#include <rill/viewer/model/model_view.hpp>

int main() {
  using namespace rill::viewer;
  Viewer viewer({.output = "gear.png", .size = {64, 64}});
  const rill::Picture empty = viewer.picture();
  ModelView view(viewer, Model(rill::read_mesh("models/samples/gear.ply").mesh), {.pixels = 0.5});
  viewer.show([&](Frame& /*frame*/) { view.update(); });
  return rill::read_picture("gear.png") == empty ? 1 : 0;
}
