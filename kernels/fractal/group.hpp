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

/// An integer that can be in one State with a Real.
template <class Real>
using CountFor = std::conditional_t<alignof(Real) == 8, std::int64_t, std::int32_t>;

/// How an orbit ended.
template <class Real>
struct Exit {
  Complex<Real> z, c;
  CountFor<Real> count;  ///< as in Escape
  CountFor<Real> steps;  ///< from the z of that number to this one
};

/// The square of a size, from only the leading part of a pair of floats.
template <class Real>
RILL_KERNEL auto rough_norm(const Complex<Real>& z) {
  using Leading = std::conditional_t<std::is_same_v<Real, double>, double, float>;
  return norm(Complex<Leading>{static_cast<Leading>(z.re), static_cast<Leading>(z.im)});
}

}  // namespace rill::fractal
