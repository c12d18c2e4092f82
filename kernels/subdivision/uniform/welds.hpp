#pragma once

#include <rill/kernels/subdivision/uniform/lattice.hpp>

namespace rill::subdivision {

/// Makes the points on all sides of a seam bit-identical, which rounding alone would not. They take
/// the values of the edge's first side, which are kept from band to band.
template <class Real>
class Welds {
 public:
  /// For the seams that the lattice has and the topology has not. Both must outlive it.
  Welds(const Topology& topology, const Lattice& lattice);

  /// The bands must come in order.
  void weld(const Band& band, const View<Vec3<Real>>& points);

 private:
  const Topology* topology_;
  const Lattice* lattice_;
  Stream<Id> seam_of_edge_;  // or `none`
  Stream<Vec3<Real>> kept_;
};

}  // namespace rill::subdivision
