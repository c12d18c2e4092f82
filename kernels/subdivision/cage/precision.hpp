#pragma once

#include <rill/kernels/subdivision/cage/stream_mesh.hpp>
#include <rill/kernels/subdivision/options.hpp>

namespace rill::subdivision {

/// Whether floats can hold the result for a mesh of this size and place.
bool float_suffices(const SubdivideOptions& options, const Bounds& bounds, std::int64_t faces);

/// The options with a bound in model units, less what rounding may add. Throws ArgumentError for
/// one that is too fine.
template <class Real>
Adaptive resolved(Adaptive options, const Bounds& bounds);

}  // namespace rill::subdivision
