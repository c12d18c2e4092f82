#pragma once

#include "../command.hpp"

#include <rill/viewer/viewer.hpp>

namespace rill::app {

/// The frame's time and the back end, for a panel.
void lay_out_drawing_facts(const viewer::Viewer& viewer);

/// Adds to a command's own facts what drew them. The text is a line for a file, and none otherwise.
Report drawing_report(const viewer::Viewer& viewer, const std::filesystem::path& output,
                      std::string_view subject, nlohmann::ordered_json facts);

}  // namespace rill::app
