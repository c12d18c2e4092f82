#pragma once

// What the commands' windows share.

#include "../command.hpp"

#include <rill/viewer/viewer.hpp>

namespace rill::app {

/// Has `write` save under a name with that ending, and a number if need be, so that no file is
/// replaced. It then says where.
void save_as_new(viewer::Viewer& viewer, std::filesystem::path name, const std::string& ending,
                 const std::function<void(const std::filesystem::path&)>& write);

void save_screenshot(viewer::Viewer& viewer, const std::filesystem::path& name);

/// The keys and the part of the panel that save a mesh or a screenshot. No file is replaced.
class Saver {
 public:
  Saver(viewer::Viewer& viewer, std::function<void(const std::filesystem::path&)> write_mesh)
      : viewer_(&viewer), write_mesh_(std::move(write_mesh)) {}

  void add_keys() const;
  /// It may throw, so it goes last in a panel.
  void lay_out();

  std::string name;

 private:
  void save_mesh() const;

  viewer::Viewer* viewer_;
  std::function<void(const std::filesystem::path&)> write_mesh_;
};

/// The frame's time and the back end, for a panel.
void lay_out_drawing_facts(const viewer::Viewer& viewer);

/// Adds to a command's own facts what drew them. The text is a line for a file, and none otherwise.
Report drawing_report(const viewer::Viewer& viewer, const std::filesystem::path& output,
                      std::string_view subject, nlohmann::ordered_json facts);

}  // namespace rill::app
