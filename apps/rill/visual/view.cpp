#include "../command.hpp"
#include "view_session.hpp"

#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill::app {

Report view(const ViewJob& job, BackendChoice backend) {
  if (job.writes_mesh) {
    return subdivide(job, backend, [&](const Mesh& mesh) {
      const viewer::Model model(mesh);
      return options_for_original(model, {job.options, job.pixels},
                                  framing(model, {job.size}, up_for(job, model)));
    });
  }

  viewer::Model model = open_model(job.input, job, say);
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
