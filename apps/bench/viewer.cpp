#include "viewer.hpp"

#include "timing.hpp"

#include <rill/viewer/model/model_view.hpp>

#include <fmt/core.h>

namespace rill::bench {

void time_viewer(const Context& context, const Mesh& mesh) {
  constexpr double wanted_triangles = 1e6;
  const ScopedContext scope(context);
  viewer::Viewer viewer({.size = {1920, 1080}, .surface = viewer::Surface::none});
  viewer::Detail detail{.pixels = 0.25};
  viewer::ModelView view(viewer, viewer::Model(mesh), detail);
  const auto triangles = [&] { return static_cast<double>(view.summary().outline.triangles); };
  // The count goes about inversely with the tolerance.
  double pixels = 0.25;
  for (int attempt = 0; attempt < 4; ++attempt) {
    detail.pixels = pixels *= triangles() / wanted_triangles;
    view.set_detail(detail);
  }
  view.update();
  fmt::print("  {} on {}, {}: {} triangles at {:.2g} pixels\n", backend_name(context.backend()),
             viewer.bridge().renderer, viewer.bridge().is_shared() ? "shared" : "copied",
             count_text(triangles()), pixels);

  const auto time = [&](std::string_view title, bool refines) {
    const auto frame = [&] {
      viewer.camera.orbit({0.2, 0});
      if (refines) view.update();
      viewer.draw();
    };
    frame();
    fmt::print("    {:36}{:9.2f} ms\n", title, median_ms(frame, Pages::warm));
  };
  time("draw", false);
  time("refine and draw", true);
  fmt::print("    {:36}{:9.2f} ms\n", "  of which refine and fill buffers", view.refine_ms());
  view.look.shadow = false;
  viewer.background.bottom = viewer.background.top;
  time("the same with a bare background", true);
  view.look.wireframe = true;
  time("and a wireframe", true);
}

}  // namespace rill::bench
