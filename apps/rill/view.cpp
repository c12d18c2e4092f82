#include "command.hpp"
#include "view_session.hpp"

#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill::app {

Report view(const ViewJob& job, BackendChoice backend) {
  viewer::Model model = open_model(job.input, job, say);
  if (job.writes_mesh) {
    SubdivideJob for_camera = static_cast<const SubdivideJob&>(job);
    for_camera.options =
        options_for_original(model, detail_of(job), framing(model, {job.size}, model.up));
    return subdivide(for_camera, backend.value_or(Backend::cpu));
  }

  const ScopedContext scope(backend ? Context(*backend) : Context::best());
  ViewSession session(job, std::move(model));
  session.run();

  const viewer::Bridge& bridge = session.viewer().bridge();
  const SubdivisionSummary& summary = session.view().summary();
  const glm::ivec2 size = session.viewer().camera.size;
  Report report{"",
                {{"vertices", summary.outline.vertices},
                 {"triangles", summary.outline.triangles},
                 {"depth", summary.depth},
                 {"size", {size.x, size.y}},
                 {"backend", backend_name(bridge.context.backend())},
                 {"renderer", bridge.renderer},
                 {"path", bridge.is_shared() ? "shared" : "copy"},
                 {"subdivide_ms", session.view().refine_ms()},
                 {"frame_ms", session.viewer().frame_ms()}}};
  if (!job.output.empty()) {
    report.text = fmt::format("{}: {}x{}, {}; drawn by {}\n", printable(job.output.string()),
                              size.x, size.y, session.size_text(), bridge.renderer);
  }
  return report;
}

}  // namespace rill::app
