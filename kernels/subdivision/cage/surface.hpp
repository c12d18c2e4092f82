#pragma once

#include <rill/kernels/subdivision/cage/clean.hpp>
#include <rill/kernels/subdivision/cage/topology.hpp>
#include <rill/kernels/subdivision/options.hpp>

namespace rill::subdivision {

/// The geometry of a mesh, cleaned and creased.
struct Surface {
  Points positions;
  Topology topology;
  Stream<Origin> origins;
  Bounds bounds;
  Cleaning cleaning;
  std::int64_t input_triangles = 0;

  /// The positions in the precision that a result needs.
  Points control_for(const Refinement& refinement) const;

  /// The input vertex at each corner.
  Stream<Id> input_vertices(const Mesh& mesh) const;
};

/// Works in the current context. Throws ArgumentError for a mesh or options that cannot be used.
Surface make_surface(const Mesh& mesh, const SubdivideOptions& options);

}  // namespace rill::subdivision
