#pragma once

#include <rill/kernels/subdivision/cage/edges.hpp>
#include <rill/kernels/subdivision/cage/geometry.hpp>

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

/// Twice the number of the input triangle that a cleaned one is, plus 1 if it was flipped, which
/// exchanges corners 1 and 2.
using Origin = Id;

RILL_KERNEL Id input_face(Origin origin) { return origin / 2; }
RILL_KERNEL int input_corner(Origin origin, int corner) {
  return origin % 2 == 1 && corner > 0 ? 3 - corner : corner;
}

/// Of triangles as they were given.
Stream<Origin> given_origins(std::int64_t count);

/// For each corner of the cleaned triangles, its vertex in the given ones.
Stream<Id> vertices_as_given(const Stream<Triangle>& given, const Stream<Origin>& origins);

/// Both keep the order of what remains, and return how many they dropped.
std::int64_t drop_degenerate_triangles(Stream<Triangle>& triangles, Stream<Origin>& origins);
std::int64_t drop_duplicate_triangles(Stream<Triangle>& triangles, Stream<Origin>& origins,
                                      const Edges& edges);

/// If any of the vertices is unused, numbers the others anew and returns their old numbers.
std::optional<Stream<Id>> skip_unused_vertices(Stream<Triangle>& triangles,
                                               std::int64_t vertex_count);

struct Cleaned {
  Edges edges;
  Stream<Origin> origins;
  Cleaning changes;
};

/// Cleans a mesh of the current context in place. A mesh that is clean pays only for the checks.
template <class Real>
Cleaned clean(Geometry<Real>& mesh, bool stitches);

}  // namespace subdivision
}  // namespace rill
