#pragma once

#include <rill/kernels/subdivision/cage/geometry.hpp>
#include <rill/kernels/subdivision/options.hpp>

namespace rill::subdivision {

/// Whether floats can hold the result for a mesh of this size and place.
bool float_suffices(const Refinement& refinement, const Bounds& bounds, std::int64_t faces);

/// The finest bound of which rounding takes only a small part.
template <class Real>
double finest_bound(const Bounds& bounds);

/// The bound in model units, less what rounding may add. Throws ArgumentError if it is too fine.
template <class Real>
double safe_bound(const Adaptive& options, const Bounds& bounds);

}  // namespace rill::subdivision
