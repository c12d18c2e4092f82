#pragma once

// The limit surface of any control points, at any sites.

#include <rill/kernels/subdivision/attributes/site.hpp>
#include <rill/kernels/subdivision/cage/topology.hpp>

namespace rill::subdivision {

template <class Real>
Stream<Vec3<Real>> limit_points(const Topology& topology, const View<const Vec3<Real>>& control,
                                const Stream<Site>& sites);

template <class Real>
Stream<glm::vec3> limit_normals(const Topology& topology, const View<const Vec3<Real>>& control,
                                const Stream<Site>& sites);

}  // namespace rill::subdivision
