#pragma once

#include <rill/kernels/subdivision/attributes/normals.hpp>
#include <rill/kernels/subdivision/uniform/patches.hpp>
#include <rill/kernels/subdivision/uniform/welds.hpp>

namespace rill::subdivision {

/// Refines control points on a topology to the points of a lattice of the same faces. It allocates
/// and waits only when it is made. The topology and the lattice must outlive it.
template <class Real>
class Evaluator {
 public:
  Evaluator(const Topology& topology, const Lattice& lattice, bool limit, bool has_normals);

  /// For the same control points, the bands' points must be made in order, from the first.
  void evaluate(const View<const Vec3<Real>>& points, const Band& band,
                const BandOutputs<Real>& outputs);

 private:
  void evaluate_corners(const Control<Real>& control, const BandOutputs<Real>& outputs);

  const Topology* topology_;
  const Lattice* lattice_;
  Uniform options_;
  Stream<FastVec3<Real>> fan_points_;
  Welds<Real> welds_;
  std::optional<CornerNormals> corner_normals_;
  Stream<Id> first_corners_;
  // Only if seams split vertices: the topology's vertex for each of the lattice's, and their
  // points.
  Stream<Id> originals_;
  Stream<Vec3<Real>> original_points_;
};

}  // namespace rill::subdivision
