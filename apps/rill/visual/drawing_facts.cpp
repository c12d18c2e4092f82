#include "drawing_facts.hpp"

#include <rill/models/printable.hpp>
#include <rill/viewer/panel.hpp>

#include <fmt/format.h>

namespace rill::app {

void lay_out_drawing_facts(const viewer::Viewer& viewer) {
  const viewer::Bridge& bridge = viewer.bridge();
  viewer::panel::fact("Frame", fmt::format("{:.1f} ms", viewer.frame_ms()));
  viewer::panel::fact("Back end",
                      fmt::format("{}, {}", backend_name(bridge.context.backend()),
                                  bridge.is_shared() ? "shared with GL" : "copied to GL"));
}

Report drawing_report(const viewer::Viewer& viewer, const std::filesystem::path& output,
                      std::string_view subject, nlohmann::ordered_json facts) {
  const viewer::Bridge& bridge = viewer.bridge();
  const glm::ivec2 size = viewer.camera.size;
  facts.update({{"size", {size.x, size.y}},
                {"backend", backend_name(bridge.context.backend())},
                {"renderer", bridge.renderer},
                {"path", bridge.is_shared() ? "shared" : "copy"},
                {"frame_ms", viewer.frame_ms()}});
  const std::string line = fmt::format("{}: {}x{}, {}; drawn by {}", output.string(), size.x,
                                       size.y, subject, bridge.renderer);
  return {output.empty() ? "" : printable(line) + '\n', std::move(facts)};
}

}  // namespace rill::app
