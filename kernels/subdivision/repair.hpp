#pragma once

#include <rill/kernels/subdivision/hierarchy.hpp>
#include <rill/kernels/subdivision/options.hpp>

namespace rill::subdivision {

/// The triangles of a hierarchy's leaves, cut up so that they meet their finer neighbours.
template <class Real>
Stream<Triangle> triangulate_leaves(Hierarchy<Real>& hierarchy, Cracks cracks);

}  // namespace rill::subdivision
