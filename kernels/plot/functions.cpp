#include <rill/kernels/plot/functions.hpp>
#include <rill/streams/run.hpp>

#include <cmath>

namespace rill::plotting {
namespace {

/// In doubles, so that the last bits in which the back ends' libraries differ are rounded away.
RILL_KERNEL void four_functions(Index at, Spacing spacing, float& sine, float& cosine,
                                float& tangent, float& log10) {
  const double x = spacing.start + spacing.step * static_cast<double>(at.x);
  sine = static_cast<float>(std::sin(x));
  cosine = static_cast<float>(std::cos(x));
  tangent = static_cast<float>(std::tan(x));
  log10 = static_cast<float>(std::log10(x));
}

}  // namespace

Functions sample_functions(Spacing x, std::int64_t count) {
  Functions all{Stream<float>(count), Stream<float>(count), Stream<float>(count),
                Stream<float>(count)};
  run<four_functions>(x, all.sine, all.cosine, all.tangent, all.log10);
  return all;
}

}  // namespace rill::plotting
