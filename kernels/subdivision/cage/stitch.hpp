#pragma once

#include <rill/kernels/subdivision/cage/edges.hpp>
#include <rill/kernels/subdivision/cage/geometry.hpp>

namespace rill::subdivision {

/// For each of some vertices, the place of the first among them with exactly its position.
template <class Real>
Stream<Id> first_at_position(const Stream<Id>& vertices, const Stream<Vec3<Real>>& positions);

/// Joins boundary edges whose ends have equal positions, by giving their triangles the same
/// vertices. Pairs are joined first, so solids that only touch stay apart. Any that are still open
/// then join all that lie there. Returns how many vertices were merged into others and are now
/// unused; if any were, `edges` is out of date.
template <class Real>
std::int64_t stitch(Geometry<Real>& mesh, const Edges& edges);

}  // namespace rill::subdivision
