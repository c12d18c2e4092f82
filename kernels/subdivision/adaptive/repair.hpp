#pragma once

#include <rill/kernels/subdivision/adaptive/hierarchy.hpp>
#include <rill/kernels/subdivision/options.hpp>

namespace rill::subdivision {

/// The triangles of a hierarchy's leaves, cut up so that they meet their finer neighbours. `faces`,
/// unless it is null, gets the input face of each.
template <class Real>
Stream<Triangle> triangulate_leaves(Hierarchy& hierarchy, const Stream<Vec3<Real>>& positions,
                                    Cracks cracks, Stream<Id>* faces);

}  // namespace rill::subdivision
