#pragma once

#include <rill/kernels/plot/series.hpp>

namespace rill::plotting {

/// A Summary in the making.
template <class Real>
struct Running {
  Real low = std::numeric_limits<Real>::infinity();
  Real high = -std::numeric_limits<Real>::infinity();
  Real gaps = 0;

  RILL_KERNEL void add(const Running& other) {
    low = other.low < low ? other.low : low;
    high = other.high > high ? other.high : high;
    gaps += other.gaps;
  }

  /// With no branch: a value that is not finite becomes NaN, which loses every comparison.
  RILL_KERNEL void add(Real value) {
    const Real gap = value * 0;
    add({value + gap, value + gap, gap});
  }

  RILL_KERNEL Summary summary() const { return {{low, high}, gaps}; }
};

}  // namespace rill::plotting
