#include "saver.hpp"

#include <rill/viewer/panel.hpp>

#include <fmt/format.h>

namespace rill::app {

namespace panel = viewer::panel;

std::filesystem::path free_name(std::filesystem::path name, const std::string& ending) {
  const std::string stem = name.replace_extension().string();
  std::error_code ignored;
  name = stem + ending;
  for (int number = 2; exists(symlink_status(name, ignored)); ++number) {
    name = fmt::format("{}-{}{}", stem, number, ending);
  }
  return name;
}

void save_as_new(viewer::Viewer& viewer, const std::filesystem::path& wanted,
                 const std::string& ending, const WriteFile& write) {
  const std::filesystem::path name = free_name(wanted, ending);
  const LeftOut left_out = write(name);
  viewer.say(
      fmt::format("saved {}{}{}", name.string(),
                  left_out.empty() ? "" : "; not carried over: ", fmt::join(left_out, "; ")));
}

void save_screenshot(viewer::Viewer& viewer, const std::filesystem::path& name) {
  save_as_new(viewer, name, ".png", [&](const std::filesystem::path& path) {
    write_picture(path, viewer.picture());
    return LeftOut();
  });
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

}  // namespace rill::app
