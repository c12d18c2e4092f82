#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/kernels/subdivision/uniform/evaluator.hpp>

namespace rill::subdivision {

template <class Real>
Evaluator<Real>::Evaluator(const Topology& topology, const Lattice& lattice, bool limit,
                           bool has_normals)
    : topology_(&topology),
      lattice_(&lattice),
      options_{lattice.levels(), limit},
      fan_points_(fan_points_needed(topology, options_, has_normals)),
      welds_(topology, lattice) {
  const bool splits_vertices = lattice.seams().vertices.count > topology.fans.size();
  if (has_normals || splits_vertices) first_corners_ = lattice.seams().first_corners();
  if (has_normals) corner_normals_.emplace(topology);
  if (splits_vertices) {
    originals_ = picked(viewed_as<const Id>(topology.triangles), first_corners_);
    original_points_.resize(topology.fans.size());
  }
}

template <class Real>
void Evaluator<Real>::evaluate(const View<const Vec3<Real>>& points, const Band& band,
                               const BandOutputs<Real>& outputs) {
  const Control<Real> control{topology_, points, options_, fan_points_};
  const bool makes_points = !outputs.points.empty();
  if (makes_points && band.rows.begin == 0) evaluate_corners(control, outputs);
  refine_patches(control, *lattice_, band, outputs);
  if (makes_points) welds_.weld(band, outputs.points);
}

template <class Real>
void Evaluator<Real>::evaluate_corners(const Control<Real>& control,
                                       const BandOutputs<Real>& outputs) {
  const std::int64_t count = lattice_->seams().vertices.count;
  if (originals_.empty()) {
    refine_fans<Real>(control, slice(outputs.points, 0, count));
  } else {
    refine_fans<Real>(control, original_points_);
    pick(original_points_, originals_, slice(outputs.points, 0, count));
  }
  if (corner_normals_ && !outputs.normals.empty()) {
    corner_normals_->set(control.points, first_corners_, slice(outputs.normals, 0, count));
  }
}

template class Evaluator<float>;
template class Evaluator<double>;

}  // namespace rill::subdivision
