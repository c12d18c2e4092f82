#include "models.hpp"
#include "suites.hpp"

#include <rill/viewer/model/model_view.hpp>

namespace rill::bench {
namespace {

/// The picture must be that of the cage's uniform subdivision, to within its shading.
void time_frames(Row& row, const Mesh& mesh, bool refines) {
  constexpr double wanted_triangles = 1e6;
  viewer::Viewer viewer({.size = {1920, 1080}, .surface = viewer::Surface::none});
  viewer::Detail detail{.pixels = 0.25};
  viewer::ModelView view(viewer, viewer::Model(mesh), detail);
  // The count goes about inversely with the tolerance.
  double pixels = 0.25;
  for (int attempt = 0; attempt < 4; ++attempt) {
    detail.pixels = pixels *=
        static_cast<double>(view.summary().outline.triangles) / wanted_triangles;
    view.set_detail(detail);
  }
  view.update();

  const auto frame = [&] {
    viewer.camera.orbit({0.2, 0});
    if (refines) view.update();
    viewer.draw();
  };
  const auto blueness = [&] {
    double sum = 0;
    for (const Colour pixel : viewer.picture().pixels) sum += pixel.b - pixel.r;
    return sum;
  };
  row.rill(viewer.bridge().is_shared() ? "shared with GL" : "copied to GL", frame, blueness);
  view.set_detail({{Uniform{4, true}}});
  view.update();
  row.expect(blueness(), 0.01);
}

}  // namespace

void time_viewer(Results& results, Models& models) {
  results.row("viewer: draw 1M triangles, 1080p",
              [&](Row& row) { time_frames(row, models["creature"], false); });
  results.row("viewer: refine and draw them",
              [&](Row& row) { time_frames(row, models["creature"], true); });
}

}  // namespace rill::bench
