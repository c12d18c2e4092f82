#pragma once

#include <rill/kernels/subdivision/edges.hpp>
#include <rill/kernels/subdivision/stream_mesh.hpp>

namespace rill {

/// What was changed in a mesh to make it fit for subdivision.
struct Cleaning {
  std::int64_t stitched_vertices = 0;     ///< merged into others along seams
  std::int64_t degenerate_triangles = 0;  ///< dropped, since they repeat a vertex
  std::int64_t duplicate_triangles = 0;   ///< dropped, since an earlier one has the same vertices
  std::int64_t flipped_triangles = 0;     ///< to agree with most of their connected surface
  std::int64_t unused_vertices = 0;       ///< dropped
};

namespace subdivision {

/// Each of these keeps the order of what remains, and returns how many it dropped.
std::int64_t drop_degenerate_triangles(Stream<Triangle>& triangles);
std::int64_t drop_duplicate_triangles(Stream<Triangle>& triangles, const Edges& edges);
template <class Real>
std::int64_t drop_unused_vertices(StreamMesh<Real>& mesh);

struct Cleaned {
  Edges edges;
  Cleaning changes;
};

/// Cleans a mesh of the current context in place. A mesh that is clean pays only for the checks.
template <class Real>
Cleaned clean(StreamMesh<Real>& mesh, bool stitches);

}  // namespace subdivision
}  // namespace rill
