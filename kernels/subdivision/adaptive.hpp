#pragma once

#include <rill/kernels/subdivision/options.hpp>
#include <rill/kernels/subdivision/stream_mesh.hpp>
#include <rill/kernels/subdivision/topology.hpp>

namespace rill::subdivision {

template <class Real>
struct AdaptiveMesh {
  StreamMesh<Real> mesh;
  int depth = 0;                   ///< of the finest triangles
  std::int64_t stopped_short = 0;  ///< triangles at the maximum level that fail the criterion
};

/// Subdivides in the streams' context, waiting once for each level. The bound must be in model
/// units, and well above the positions' rounding error. The input's vertices keep their numbers.
/// Throws SizeError as soon as it is plain that the result cannot fit.
template <class Real>
AdaptiveMesh<Real> subdivide_adaptive(const Topology& topology, const Stream<Vec3<Real>>& positions,
                                      const Adaptive& options);

}  // namespace rill::subdivision
