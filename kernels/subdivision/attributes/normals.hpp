#pragma once

#include <rill/kernels/subdivision/cage/topology.hpp>

namespace rill::subdivision {

/// The limit surface's normals at the cage's own vertices. Nothing is allocated after it is made.
class CornerNormals {
 public:
  explicit CornerNormals(const Topology& topology);

  /// Sets each normal to that at a corner, unless the corner is `none`.
  template <class Real>
  void set(const View<const Vec3<Real>>& positions, const View<const Id>& corners,
           const View<glm::vec3>& normals);

 private:
  const Topology* topology_;
  Stream<glm::dvec3> positions_;
  Stream<glm::dvec3> fan_points_;  // only if there are darts
};

}  // namespace rill::subdivision
