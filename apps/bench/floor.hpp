#pragma once

#include <cstddef>

namespace rill::bench {

/// Allocates that many bytes in the current context and writes them as fast as it can: the least
/// that any result of that size costs.
void write_bytes(std::size_t bytes);

}  // namespace rill::bench
