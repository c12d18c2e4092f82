#pragma once

// Saving from a window, which never replaces a file.

#include <rill/viewer/viewer.hpp>

namespace rill::app {

/// What a saved file has no place for: a phrase each.
using LeftOut = std::vector<std::string>;
using WriteFile = std::function<LeftOut(const std::filesystem::path&)>;

/// The name with that ending, and with a number if a file already has it.
std::filesystem::path free_name(std::filesystem::path name, const std::string& ending);

/// Has `write` save under a free name with that ending. It then says where, and
/// what was left out.
void save_as_new(viewer::Viewer& viewer, const std::filesystem::path& wanted,
                 const std::string& ending, const WriteFile& write);

void save_screenshot(viewer::Viewer& viewer, const std::filesystem::path& name);

/// The keys and the part of the panel that save a mesh or a screenshot.
class Saver {
 public:
  Saver(viewer::Viewer& viewer, WriteFile write_mesh)
      : viewer_(&viewer), write_mesh_(std::move(write_mesh)) {}

  void add_keys() const;
  /// It may throw, so it goes last in a panel.
  void lay_out();

  std::string name;

 private:
  void save_mesh() const;

  viewer::Viewer* viewer_;
  WriteFile write_mesh_;
};

}  // namespace rill::app
