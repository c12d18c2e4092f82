#pragma once

#include <rill/kernels/subdivision/cage/geometry.hpp>
#include <rill/kernels/subdivision/cage/grouping.hpp>

namespace rill::subdivision {

/// The faces in an order that keeps neighbours together. Scanned and decimated meshes list theirs
/// almost at random, which would make every look across an edge a cache miss.
template <class Real>
Stream<Id> local_order(const Stream<Triangle>& triangles, const View<const Vec3<Real>>& positions,
                       const Bounds& bounds);

}  // namespace rill::subdivision
