#pragma once

#include <rill/runtime/context.hpp>

namespace rill::bench {

/// Times 100M floats to 1,920 columns beside a sum of them, and whole charts of 1920 x 1080. Throws
/// if a column differs from a plain loop's.
void time_plot(const Context& context);

}  // namespace rill::bench
