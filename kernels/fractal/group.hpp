#pragma once

// What the ways of iterating take and give. They work on a group of nearby spots, whose orbits
// tend to last equally long.

#include <rill/kernels/fractal/complex.hpp>
#include <rill/streams/lockstep.hpp>

namespace rill::fractal {

constexpr int group_columns = 8;
constexpr int group_rows = 4;
constexpr int group_size = group_columns * group_rows;

using Group = Tile<group_size>;

template <class State>
using Each = Lockstep<State, group_size>;

/// A place to sample, in pixels from the centre of the bottom left one.
struct Spot {
  float right, up;
  int slot;  ///< where its result goes; negative for one that only fills up a group
};

/// How an orbit ended.
struct Exit {
  Complex<float> z, c;
  int count;  ///< as in Escape
};

template <class Real>
RILL_KERNEL Complex<float> in_floats(const Complex<Real>& z) {
  return {static_cast<float>(z.re), static_cast<float>(z.im)};
}

}  // namespace rill::fractal
