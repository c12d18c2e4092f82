#pragma once

#include <rill/kernels/plot/series.hpp>

namespace rill::plotting {

struct Functions {
  Stream<float> sine, cosine, tangent, log10;
};

/// The four functions of ArrayFire Forge's plotting demo, in the current context.
Functions sample_functions(Spacing x, std::int64_t count);

}  // namespace rill::plotting
