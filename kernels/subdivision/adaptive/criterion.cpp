#include <rill/kernels/subdivision/adaptive/criterion.hpp>
#include <rill/kernels/subdivision/adaptive/estimates.hpp>
#include <rill/kernels/subdivision/adaptive/lens.hpp>
#include <rill/kernels/subdivision/cage/precision.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

/// The ball holds the net's corners and the points across its sides, and so the face with room to
/// spare.
template <class Real>
RILL_KERNEL void look_through(Index at, const Front<Real>& front, const Lens& lens, Real& scale) {
  using Point = FastVec3<Real>;
  auto cells = front.net(at.x);
  const Face face = front.candidates.face(front.first + at.x);
  const Grid<1, Point> net(cells.data());
  const Point centre = times(1.0 / 3, net(0, 0, 0) + net(1, 0, 0) + net(2, 0, 0));
  double squared = 0;
  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    const glm::dvec3 corner = packed(net(c, 0, 0) - centre);
    const glm::dvec3 across = packed(net(c, 1, -1) - centre);
    squared = std::max({squared, dot(corner, corner), dot(across, across)});
  }
  scale = static_cast<Real>(
      lens.scale(packed(front.cage.point(face.origin) + centre), std::sqrt(squared)));
}

template <class Point, std::size_t Count>
RILL_KERNEL std::array<Point, Count> rescaled(std::array<Point, Count> points, const Point& origin,
                                              RealOf<Point> scale) {
  RILL_UNROLL
  for (std::size_t at = 0; at < Count; ++at) points[at] = scale * (points[at] - origin);
  return points;
}

/// The estimate as a multiple of the bound. Scaling first keeps its squares within range.
template <class Estimate, class Real>
RILL_KERNEL Real excess_of(const Front<Real>& front, typename Front<Real>::Net cells,
                           const Face& face, Real scale, const Table<Vec3<Real>>& positions) {
  using Point = FastVec3<Real>;
  const Point origin = Grid<1, Point>(cells.data())(0, 0, 0);
  auto scaled_cells = rescaled(cells, origin, scale);
  const Grid<1, Point> net(scaled_cells.data());
  if (face.pinned == 0) return Estimate::regular(net, face.sharp != 0);

  Corners<Point> limits;
  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    limits[c] = Point(positions[face.piece.corners[c]]) - front.cage.point(face.origin);
  }
  auto halves = rescaled(front.split(cells, face), origin, scale);
  return Estimate::pinned(net, Grid<2, Point>(halves.data()), rescaled(limits, origin, scale),
                          face.sharp != 0);
}

/// `scales` has one for each candidate, or none if all have the same.
template <class Estimate, class Real>
RILL_KERNEL void judge(Index at, const Front<Real>& front, Real scale, Table<Real> scales,
                       int levels_left, Table<Vec3<Real>> positions, Scatter<Id> inner_slots,
                       Scatter<Id> half_slots, Verdict& verdict) {
  if (scales.size() > 0) scale = scales[at.x];
  const auto net = front.net(at.x);
  const Face face = front.candidates.face(front.first + at.x);
  Real excess = excess_of<Estimate>(front, net, face, scale, positions);
  if (excess <= 1 || levels_left == 0) {
    verdict = excess <= 1 ? leaf_verdict : stopped_verdict;
    return;
  }

  int levels = 0;
  for (; !(excess <= 1) && levels <= levels_left; ++levels) excess /= Estimate::gain_per_level;
  // Only a regular face's estimate is sure to fall that fast.
  verdict = static_cast<Verdict>(face.pinned == 0 ? levels : std::max(levels, quad_verdict + 1));
  OpenSlots{inner_slots, half_slots}.claim(face.piece.slots, static_cast<Id>(at.x));
}

}  // namespace

template <class Real>
void judge_by_criterion(const Adaptive& options, const Bounds& bounds, const Front<Real>& front,
                        const Stream<Vec3<Real>>& positions, Hierarchy& hierarchy) {
  if (bounds.diagonal() == 0) throw ArgumentError("all of the mesh's vertices are in one place");
  const View<Verdict> verdicts = slice(hierarchy.verdicts, front.first, hierarchy.verdicts.size());
  Real scale = 0;
  Stream<Real> scales(options.viewpoint ? verdicts.size() : 0);
  if (options.viewpoint) {
    const Lens lens(*options.viewpoint, options.bound.value, finest_bound<Real>(bounds));
    run<look_through<Real>>(front, lens, scales);
  } else {
    scale = static_cast<Real>(1 / safe_bound<Real>(options, bounds));
  }

  const int levels_left = options.max_level.value_or(Adaptive::deepest_level) - front.level;
  const auto judge_by = [&]<class Estimate>(Estimate /*estimate*/) {
    run<judge<Estimate, Real>>(front, scale, scales, levels_left, positions, hierarchy.inner_slots,
                               hierarchy.half_slots, verdicts);
  };
  if (options.criterion == Criterion::tolerance) {
    judge_by(ToleranceEstimate());
  } else {
    judge_by(LengthEstimate());
  }
}

template void judge_by_criterion(const Adaptive&, const Bounds&, const Front<float>&,
                                 const Stream<glm::vec3>&, Hierarchy&);
template void judge_by_criterion(const Adaptive&, const Bounds&, const Front<double>&,
                                 const Stream<glm::dvec3>&, Hierarchy&);

}  // namespace rill::subdivision
