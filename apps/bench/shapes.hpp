#pragma once

#include <rill/runtime/context.hpp>

namespace rill::bench {

/// Each races Rill with a kernel in the manner of the demo that it follows, checks that they agree,
/// and times a bare write of as many bytes. The CPU's jobs are smaller than the GPU's.
void time_ifs(const Context& context);
void time_heightfield(const Context& context);

}  // namespace rill::bench
