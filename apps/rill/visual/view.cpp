#include "drawing_facts.hpp"
#include "view_window.hpp"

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
  protect_inputs(model.texture_files, job.output);
  const ScopedContext scope(backend ? Context(*backend) : Context::best());
  ViewWindow window(job, std::move(model));
  window.run();

  const SubdivisionSummary& summary = window.view().summary();
  return drawing_report(window.viewer(), job.output, window.size_text(),
                        {{"vertices", summary.outline.vertices},
                         {"triangles", summary.outline.triangles},
                         {"depth", summary.depth},
                         {"subdivide_ms", window.view().refine_ms()}});
}

}  // namespace rill::app
