// Refines level by level. Each candidate is judged from its net, the 12 points that define its
// piece of the limit surface, and those that fail claim the midpoints of their sides. The winners
// then write those, and each new node stores the grid from which its quarters take their nets.

#include <rill/kernels/subdivision/adaptive/estimates.hpp>
#include <rill/kernels/subdivision/adaptive/locality.hpp>
#include <rill/kernels/subdivision/adaptive/refinement.hpp>
#include <rill/kernels/subdivision/adaptive/repair.hpp>
#include <rill/kernels/subdivision/adaptive/selection.hpp>
#include <rill/kernels/subdivision/adaptive/sites.hpp>
#include <rill/kernels/subdivision/cage/cage.hpp>
#include <rill/kernels/subdivision/cage/precision.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

/// One level's candidates, and what their geometry comes from.
template <class Real>
struct Front {
  using Point = FastVec3<Real>;
  using Net = GridCells<1, Point>;
  using Halves = GridCells<2, Point>;

  Cage<Real> cage;
  Candidates candidates;
  Table<Halves> grids;  ///< of the nodes of the level before
  Table<Point> fan_points;
  std::int64_t first;  ///< candidate
  int level;

  RILL_KERNEL Net net(std::int64_t at, const Face& face) const {
    Net cells;
    const Grid<1, Point> grid(cells.data());
    RILL_UNROLL
    for (int corner = 0; corner < 3; ++corner) {
      if (level == 0) {
        read_corner(face, corner, grid);
      } else {
        take_quarter(Grid<2, const Point>(grids[at >> 2].data()), static_cast<int>(at & 3), corner,
                     grid);
      }
    }
    return cells;
  }

  RILL_KERNEL Halves split(const Net& net, const Face& face) const {
    return split_net<Point>(net, [&](int corner, Grid<2, Point> fine) {
      if (!face.is_pinned(corner)) return;
      read_pin(anchor(face, corner), fan_points, cage.alternate_level(level + 1))
          .write(fine, corner);
    });
  }

 private:
  RILL_KERNEL Anchor<Point> anchor(const Face& face, int corner) const {
    return cage.anchor(3 * face.input + corner, face.piece.corners[corner], face.origin);
  }

  RILL_KERNEL void read_corner(const Face& face, int corner, Grid<1, Point> grid) const {
    const Anchor<Point> own = anchor(face, corner);
    read_pin(own, fan_points, cage.alternate_level(0)).write(grid, corner);
    // Nothing depends on the points behind a pinned corner.
    const auto behind = [&](Id flank, Id from) {
      if (face.is_pinned(corner)) return own.offset;
      return own.offset + fan_points[cage.alternate_level(0).tip(cage.spokes[flank].beyond(from))];
    };
    grid(corner, 0, -1) = behind(own.wedge.next_flank, own.wedge.next);
    grid(corner, -1, 0) = behind(own.wedge.previous_flank, own.wedge.previous);
  }
};

template <class Real>
RILL_KERNEL void make_root(Id face, const Cage<Real>& cage, Face& root) {
  const Triangle corners = cage.triangles[face];
  Face made{{corners, glm::uvec3(none)}, glm::uvec3(none), face, corners.x, 0, 0};
  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    made.piece.slots[c] = cage.side_edges[3 * face + c];
    if (!cage.fans[made.piece.corners[c]].is_regular()) made.pinned |= 1U << c;
    if (cage.wedges[3 * face + c].starts_sharp_side()) made.sharp |= 1U << c;
  }
  root = made;
}

template <class Real>
RILL_KERNEL void start_fan(Index at, FanTile tile, const Cage<Real>& cage,
                           Scatter<FastVec3<Real>> points, Scatter<Vec3<Real>> limits) {
  const auto vertex = static_cast<Id>(at.x);
  cage.start_fan(tile, vertex, points, cage.alternate_level(0));
  const auto offset = cage.fan_limit(tile, vertex, points, cage.alternate_level(0));
  if (tile.leads()) limits.store(vertex, packed(cage.point(vertex) + offset));
}

/// `wanted_at` is the last level with a candidate at this vertex, if it is irregular.
template <class Real>
RILL_KERNEL void advance_fan(Index at, FanTile tile, const Cage<Real>& cage, int level,
                             int wanted_at, Scatter<FastVec3<Real>> points) {
  if (wanted_at < level) return;
  cage.advance_fan(tile, static_cast<Id>(at.x), points, cage.alternate_level(level),
                   cage.alternate_level(level + 1));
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
RILL_KERNEL Real excess_of(const Front<Real>& front, std::int64_t at, const Face& face, Real scale,
                           const Table<Vec3<Real>>& positions) {
  using Point = FastVec3<Real>;
  auto cells = front.net(at, face);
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

template <class Estimate, class Real>
RILL_KERNEL void judge(Index at, const Front<Real>& front, Real scale, int levels_left,
                       Table<Vec3<Real>> positions, Scatter<Id> inner_slots, Scatter<Id> half_slots,
                       Verdict& verdict) {
  const Slots slots{inner_slots, half_slots};
  const Face face = front.candidates.face(front.first + at.x);
  Real excess = excess_of<Estimate>(front, at.x, face, scale, positions);
  if (excess <= 1 || levels_left == 0) {
    verdict = excess <= 1 ? leaf_verdict : stopped_verdict;
    return;
  }

  int levels = 0;
  for (; !(excess <= 1) && levels <= levels_left; ++levels) excess /= Estimate::gain_per_level;
  // Only a regular face's estimate is sure to fall that fast.
  verdict = static_cast<Verdict>(face.pinned == 0 ? levels : std::max(levels, quad_verdict + 1));
  slots.claim(face.piece.slots, static_cast<Id>(at.x));
}

template <class Real>
RILL_KERNEL void expand(Index at, Verdict verdict, const Front<Real>& front,
                        Scatter<Id> inner_slots, Scatter<Id> half_slots, Scatter<int> wanted_at,
                        Push<Vec3<Real>> positions, Push<Face> nodes,
                        Push<typename Front<Real>::Halves> grids) {
  if (!splits(verdict)) return;
  const Slots slots{inner_slots, half_slots};
  const Face face = front.candidates.face(front.first + at.x);
  auto cells = front.split(front.net(at.x, face), face);
  const Grid<2, FastVec3<Real>> halves(cells.data());
  const auto origin = front.cage.point(face.origin);

  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    const Scatter<Id> stream = slots.stream(face.piece.slots[c]);
    const Id place = Slots::place(face.piece.slots[c]);
    if (stream.atomic_load(place) == (claim_bit | static_cast<Id>(at.x))) {
      const std::int64_t midpoint = positions.push(packed(origin + halves.star(c, 1, 0).limit()));
      stream.atomic_store(place, static_cast<Id>(midpoint));
    }
    if (face.is_pinned(c)) wanted_at.atomic_store(face.piece.corners[c], front.level + 1);
  }
  if (verdict == quad_verdict) return;
  nodes.push(face);
  grids.push(cells);
}

RILL_KERNEL void note_midpoints(Scatter<Id> inner_slots, Scatter<Id> half_slots, Face& node) {
  node.midpoints = node.piece.midpoints({inner_slots, half_slots});
}

/// On the low side, since the estimates are on the high side and levels are rounded up.
RILL_KERNEL double leaves_foreseen(Verdict verdict, int levels_left) {
  if (!splits(verdict)) return 1;
  const int levels = std::max(1, std::min(verdict - 1, levels_left));
  return static_cast<double>(std::int64_t{1} << 2 * levels);
}

RILL_KERNEL std::int64_t is_stopped(Verdict verdict) { return verdict == stopped_verdict ? 1 : 0; }

void add_empty_slots(Stream<Id>& slots, std::int64_t size) {
  const std::int64_t before = slots.size();
  slots.resize(size);
  fill(slice(slots, before, size), none);
}

template <class Real>
class Refinement {
 public:
  Refinement(const Surface& surface, const Stream<Vec3<Real>>& control)
      : surface_(&surface),
        cage_(surface.topology, control),
        positions_(control.size()),
        fan_points_(2 * cage_.fan_points_per_level()),
        wanted_at_(control.size()) {
    hierarchy_.input_edges = cage_.edge_count();
    hierarchy_.roots.resize(cage_.triangles.size());
    run<make_root<Real>>(local_order(surface.topology.triangles, control, surface.bounds), cage_,
                         hierarchy_.roots);
    run<start_fan<Real>>(over(control.size()), cage_, fan_points_, positions_);
    fill(wanted_at_, 0);
  }

  AdaptiveMesh<Real> finish(const SubdivideOptions& options, bool locates) && {
    try {
      if (const auto* adaptive = std::get_if<Adaptive>(&options.refinement)) {
        refine(resolved<Real>(*adaptive, surface_->bounds));
      } else {
        refine(std::get<Selective>(options.refinement));
      }
      return triangulate(cracks_of(options), locates);
    } catch (const OutOfMemory& error) {
      const auto leaves = static_cast<double>(candidate_count() - hierarchy_.nodes.size());
      throw OutOfMemory("the result would have over " + count_text(leaves) +
                        " triangles: " + error.what());
    }
  }

 private:
  void refine(const Adaptive& options) {
    const int max_level = options.max_level.value_or(Adaptive::deepest_level);
    const auto refine_by = [&]<class Estimate>(Estimate /*estimate*/) {
      refine_levels(max_level, [&](int level) {
        run<judge<Estimate, Real>>(front(level), static_cast<Real>(1 / options.bound.value),
                                   max_level - level, positions_, hierarchy_.inner_slots,
                                   hierarchy_.half_slots, newest_verdicts());
      });
    };
    if (options.criterion == Criterion::tolerance) {
      refine_by(ToleranceEstimate());
    } else {
      refine_by(LengthEstimate());
    }
    if (result_.stopped_short > 0 && !options.max_level) {
      throw SizeError(count_text(static_cast<double>(result_.stopped_short)) +
                      " triangles still fail the criterion at level " + std::to_string(max_level) +
                      ", the deepest there is; set a maximum level to accept that");
    }
  }

  void refine(const Selective& options) {
    const Selector selector(*surface_, options);
    refine_levels(options.max_level,
                  [&](int level) { selector.judge(hierarchy_, positions_, first_, level); });
  }

  void refine_levels(int max_level, const std::function<void(int)>& judge_level) {
    for (int level = 0; add_slots() > 0; ++level) {
      run<advance_fan<Real>>(cage_, level, wanted_at_, fan_points_);
      first_ = hierarchy_.verdicts.size();
      hierarchy_.verdicts.resize(candidate_count());
      judge_level(level);
      const View<const Verdict> verdicts = newest_verdicts();
      if (level == max_level) {
        result_.stopped_short = transform_reduce<is_stopped>(Sum{}, std::int64_t{0}, verdicts);
        break;
      }
      require_room_for(verdicts, max_level - level);
      if (expand_level(level, verdicts)) result_.depth = level + 1;
    }
    grids_ = {};
    fan_points_ = {};
  }

  AdaptiveMesh<Real> triangulate(Cracks cracks, bool locates) {
    if (locates) result_.sites = locate_vertices(hierarchy_, surface_->topology, positions_.size());
    result_.mesh.triangles =
        triangulate_leaves(hierarchy_, positions_, cracks, locates ? &result_.faces : nullptr);
    result_.mesh.positions = std::move(positions_);
    return std::move(result_);
  }

  std::int64_t candidate_count() const {
    return hierarchy_.roots.size() + 4 * hierarchy_.nodes.size();
  }

  /// Returns how many candidates are waiting to be judged.
  std::int64_t add_slots() {
    add_empty_slots(hierarchy_.inner_slots, cage_.edge_count() + 3 * hierarchy_.nodes.size());
    add_empty_slots(hierarchy_.half_slots, 2 * positions_.size());
    return candidate_count() - hierarchy_.verdicts.size();
  }

  Front<Real> front(int level) const {
    return {cage_, hierarchy_.candidates(), grids_, fan_points_, first_, level};
  }

  View<Verdict> newest_verdicts() {
    return slice(hierarchy_.verdicts, first_, hierarchy_.verdicts.size());
  }

  /// Returns whether any candidate split.
  bool expand_level(int level, const View<const Verdict>& verdicts) {
    const std::int64_t vertices_before = positions_.size();
    const std::int64_t nodes_before = hierarchy_.nodes.size();
    run<expand<Real>>(verdicts, front(level), hierarchy_.inner_slots, hierarchy_.half_slots,
                      wanted_at_, append(positions_), append(hierarchy_.nodes), grids_);
    run<note_midpoints>(hierarchy_.inner_slots, hierarchy_.half_slots,
                        slice(hierarchy_.nodes, nodes_before, hierarchy_.nodes.size()));
    const auto vertices = static_cast<double>(positions_.size());
    require_room({2 * vertices, vertices, most_adaptive_vertices, 0, false});
    return positions_.size() > vertices_before;
  }

  void require_room_for(const View<const Verdict>& verdicts, int levels_left) const {
    // Below this a level is over in no time, and its faces may be too coarse to forecast from.
    constexpr std::int64_t fewest_to_forecast = 1 << 18;
    if (verdicts.size() < fewest_to_forecast) return;
    const double triangles = transform_reduce<leaves_foreseen>(Sum{}, 0.0, verdicts, levels_left);
    // With its hierarchy, a result takes at least twice its own size.
    constexpr double bytes = 2 * sizeof(Triangle) + sizeof(Vec3<Real>);
    require_room({triangles, triangles / 2, most_adaptive_vertices, triangles * bytes, false});
  }

  const Surface* surface_;
  Cage<Real> cage_;
  AdaptiveMesh<Real> result_;
  Hierarchy hierarchy_;
  Stream<Vec3<Real>> positions_;  // on the limit surface
  Stream<typename Front<Real>::Halves> grids_;
  Stream<FastVec3<Real>> fan_points_;
  Stream<int> wanted_at_;
  std::int64_t first_ = 0;  // the current level's first candidate
};

}  // namespace

template <class Real>
AdaptiveMesh<Real> refine_adaptively(const Surface& surface, const SubdivideOptions& options,
                                     bool locates) {
  return Refinement<Real>(surface, std::get<Stream<Vec3<Real>>>(surface.positions))
      .finish(options, locates);
}

template AdaptiveMesh<float> refine_adaptively(const Surface&, const SubdivideOptions&, bool);
template AdaptiveMesh<double> refine_adaptively(const Surface&, const SubdivideOptions&, bool);

}  // namespace rill::subdivision
