#pragma once

#include <rill/kernels/subdivision/clean.hpp>
#include <rill/kernels/subdivision/options.hpp>

namespace rill {

struct Subdivision {
  Mesh mesh;
  Cleaning cleaning;
  int depth = 0;                   ///< the level of the finest triangles
  std::int64_t stopped_short = 0;  ///< triangles at the maximum level that fail the criterion
};

/// Cleans a mesh and subdivides it by Loop's scheme, in the current context. The result is the
/// same, bit for bit, on every back end. A double mesh stays double. A float mesh becomes double
/// where floats could not hold the result: far from the origin, or for a very fine criterion.
///
/// Throws ArgumentError for a mesh with no faces, a position that is not finite, an index out of
/// range or an unusable option; SizeError for a result that cannot fit; and Error if it was to be
/// checked and fails.
Subdivision subdivide(const Mesh& mesh, const SubdivideOptions& options = {});

}  // namespace rill
