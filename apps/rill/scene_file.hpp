#pragma once

#include "command.hpp"

namespace rill::app {

/// Writes a job's file in the current context, with a progress bar, and reports it as `subject`
/// after the command's own facts.
Report write_scene(const SceneJob& job, std::string_view subject, nlohmann::ordered_json facts,
                   const std::function<void(const Progress&)>& write);

}  // namespace rill::app
