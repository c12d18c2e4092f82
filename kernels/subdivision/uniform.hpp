#pragma once

#include <rill/kernels/subdivision/options.hpp>
#include <rill/kernels/subdivision/stream_mesh.hpp>
#include <rill/kernels/subdivision/topology.hpp>

namespace rill::subdivision {

/// Queues uniform subdivision in the streams' context, and does not wait. With n = 2^levels the
/// vertices are the input's, then n - 1 for each edge, then (n - 1)(n - 2)/2 for each face; a
/// face's n^2 triangles are consecutive. Throws SizeError, before allocating, if they cannot fit.
template <class Real>
StreamMesh<Real> subdivide_uniform(const Topology& topology, const Stream<Vec3<Real>>& positions,
                                   const Uniform& options);

}  // namespace rill::subdivision
