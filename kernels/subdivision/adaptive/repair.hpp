#pragma once

#include <rill/kernels/subdivision/adaptive/hierarchy.hpp>
#include <rill/kernels/subdivision/options.hpp>
#include <rill/kernels/subdivision/results.hpp>

namespace rill::subdivision {

/// Where each triangle came from.
struct Lineage {
  Stream<Id> faces;  ///< of the cage
  Stream<Mark> marks;
};

/// The triangles of a hierarchy's leaves, cut up so that they meet their finer neighbours. The
/// lineage may be null.
template <class Real>
Stream<Triangle> triangulate_leaves(const Hierarchy& hierarchy, const Stream<Vec3<Real>>& positions,
                                    Cracks cracks, Lineage* lineage);

}  // namespace rill::subdivision
