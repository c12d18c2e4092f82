#include "../command.hpp"

#include <rill/viewer/viewer.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

/// A window may be drawn by another GPU than a file is, so this tries one first.
viewer::Bridge find_bridge() {
  try {
    return viewer::Viewer({.size = {1, 1}, .surface = viewer::Surface::hidden_window}).bridge();
  } catch (const BackendError&) {
    return viewer::Viewer({.size = {1, 1}, .surface = viewer::Surface::none}).bridge();
  }
}

}  // namespace

Report graphics(BackendChoice backend) {
  try {
    const ScopedContext scope(backend ? Context(*backend) : Context::best());
    const viewer::Bridge bridge = find_bridge();
    Report report{bridge.renderer + "; kernels write straight into its buffers",
                  {{"available", true}, {"device", bridge.renderer}, {"path", "shared"}}};
    if (!bridge.is_shared()) {
      report.text =
          fmt::format("{}; results are copied to it: {}", bridge.renderer, bridge.why_copied);
      report.json["path"] = "copy";
      report.json["reason"] = bridge.why_copied;
    }
    return report;
  } catch (const BackendError& error) {
    return no_graphics(error);
  }
}

}  // namespace rill::app
