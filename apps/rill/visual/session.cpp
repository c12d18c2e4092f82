#include "session.hpp"

#include <rill/models/printable.hpp>
#include <rill/viewer/panel.hpp>

#include <fmt/format.h>

namespace rill::app {

namespace panel = viewer::panel;

void save_as_new(viewer::Viewer& viewer, std::filesystem::path name, const std::string& ending,
                 const std::function<void(const std::filesystem::path&)>& write) {
  const std::string stem = name.replace_extension().string();
  std::error_code ignored;
  name = stem + ending;
  for (int number = 2; exists(name, ignored); ++number) {
    name = fmt::format("{}-{}{}", stem, number, ending);
  }
  write(name);
  viewer.say("saved " + name.string());
}

void save_screenshot(viewer::Viewer& viewer, const std::filesystem::path& name) {
  save_as_new(viewer, name, ".png",
              [&](const std::filesystem::path& path) { write_picture(path, viewer.picture()); });
}

void Saver::save_mesh() const {
  const std::string ending = std::filesystem::path(name).extension();
  save_as_new(*viewer_, name, ending.empty() ? ".ply" : ending, write_mesh_);
}

void Saver::add_keys() const {
  viewer_->on_key('M', "Save the mesh", [this] { save_mesh(); });
  viewer_->on_key('S', "Save a screenshot", [this] { save_screenshot(*viewer_, name); });
}

void Saver::lay_out() {
  panel::heading("Save");
  panel::text_field("Name", name);
  const bool saves_mesh = panel::button("Save the mesh");
  panel::beside();
  if (panel::button("Screenshot")) save_screenshot(*viewer_, name);
  if (saves_mesh) save_mesh();
}

void lay_out_drawing_facts(const viewer::Viewer& viewer) {
  const viewer::Bridge& bridge = viewer.bridge();
  panel::fact("Frame", fmt::format("{:.1f} ms", viewer.frame_ms()));
  panel::fact("Back end", fmt::format("{}, {}", backend_name(bridge.context.backend()),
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
