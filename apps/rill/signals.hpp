#pragma once

namespace rill::app {

/// Has every signal that a user or a failed write brings about end in a message, and leave no
/// unfinished file.
void handle_signals();

}  // namespace rill::app
