#include "scene_file.hpp"

#include "progress_bar.hpp"
#include "stopwatch.hpp"

#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill::app {

Report write_scene(const SceneJob& job, std::string_view subject, nlohmann::ordered_json facts,
                   const std::function<void(const Progress&)>& write) {
  Stopwatch stopwatch;
  ProgressBar bar(job.output);
  write([&](double share) { bar.set(share); });
  const double total_ms = stopwatch.lap();
  const std::string_view backend = backend_name(Context::current().backend());
  facts.update({{"backend", backend}, {"total_ms", total_ms}});
  return {printable(fmt::format("{}: {}; made on {} and written in {:.1f} ms", job.output.string(),
                                subject, backend, total_ms)) +
              '\n',
          std::move(facts)};
}

}  // namespace rill::app
