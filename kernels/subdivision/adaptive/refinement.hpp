#pragma once

#include <rill/kernels/subdivision/adaptive/repair.hpp>
#include <rill/kernels/subdivision/attributes/site.hpp>
#include <rill/kernels/subdivision/cage/surface.hpp>

namespace rill::subdivision {

template <class Real>
struct AdaptiveMesh {
  Geometry<Real> mesh;
  int depth = 0;                   ///< of the finest triangles
  std::int64_t stopped_short = 0;  ///< triangles at the maximum level that fail the criterion
  Stream<Site> sites;              ///< of the vertices, if they are to be located
  Lineage lineage;                 ///< of the triangles, likewise
};

inline Cracks cracks_of(const Refinement& refinement) {
  const auto* adaptive = std::get_if<Adaptive>(&refinement);
  return adaptive != nullptr ? adaptive->cracks : std::get<Selective>(refinement).cracks;
}

/// Subdivides by Adaptive or Selective options, waiting once for each level. The surface's vertices
/// keep their numbers. Throws SizeError as soon as it is plain that the result cannot fit.
template <class Real>
AdaptiveMesh<Real> refine_adaptively(const Surface& surface, const View<const Vec3<Real>>& control,
                                     const Refinement& refinement, bool locates);

}  // namespace rill::subdivision
