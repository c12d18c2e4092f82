#pragma once

#include <string_view>

namespace rill::viewer {

/// Throws OutOfMemory unless the host has the room. Allocations outside Rill's pool, such as a
/// software renderer's, succeed regardless, and the process is killed when it touches them.
void require_host_memory(double bytes, std::string_view purpose);

}  // namespace rill::viewer
