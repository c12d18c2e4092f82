// Refines level by level. Each candidate is judged from its net, the 12 points that define its
// piece of the limit surface, and those that fail claim the midpoints of their sides. The winners
// then write those, and each new node stores the grid from which its quarters take their nets.

#include <rill/kernels/subdivision/adaptive/criterion.hpp>
#include <rill/kernels/subdivision/adaptive/locality.hpp>
#include <rill/kernels/subdivision/adaptive/refinement.hpp>
#include <rill/kernels/subdivision/adaptive/selection.hpp>
#include <rill/kernels/subdivision/adaptive/sites.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

template <class Real>
RILL_KERNEL void make_root(Id face, const Cage<Real>& cage, Face& root) {
  const Triangle corners = cage.triangles[face];
  Face made{{corners, glm::uvec3(none)}, glm::uvec3(none), face, corners.x, 0, 0, 0};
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

/// Each midpoint is pushed with the slot that it is for.
template <class Real>
RILL_KERNEL void expand(Index at, Verdict verdict, const Front<Real>& front, const Slots& slots,
                        Push<Vec3<Real>> midpoints, Push<Id> their_slots, Push<Face> nodes,
                        Push<typename Front<Real>::Halves> grids) {
  if (!splits(verdict)) return;
  const auto net = front.net(at.x);
  const Face face = front.candidates.face(front.first + at.x);
  const glm::uvec3 winners = slots[face.piece.slots];
  const auto origin = front.cage.point(face.origin);
  auto cells = front.split(net, face);
  const Grid<2, FastVec3<Real>> halves(cells.data());

  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    if (winners[c] != (claim_bit | static_cast<Id>(at.x))) continue;
    midpoints.push(packed(origin + halves.star(c, 1, 0).limit()));
    their_slots.push(face.piece.slots[c]);
  }
  if (verdict == quad_verdict) return;
  nodes.push(face);
  grids.push(cells);
}

RILL_KERNEL void settle_midpoint(Index at, Id slot, Id first_vertex, Scatter<Id> inner_slots,
                                 Scatter<Id> half_slots) {
  const OpenSlots slots{inner_slots, half_slots};
  const Id midpoint = first_vertex + static_cast<Id>(at.x);
  slots.set(slot, midpoint);
  slots.set(half_slot(midpoint, 0, 1), none);
  slots.set(half_slot(midpoint, 1, 0), none);
}

RILL_KERNEL void settle_node(const Slots& slots, int next_level, Scatter<int> wanted_at, Face& node,
                             glm::uvec3& inner_slots) {
  node.midpoints = slots[node.piece.slots];
  inner_slots = glm::uvec3(none);
  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    if (node.is_pinned(c)) wanted_at.atomic_store(node.piece.corners[c], next_level);
  }
}

/// On the low side, since the estimates are on the high side and levels are rounded up.
RILL_KERNEL double leaves_foreseen(Verdict verdict, int levels_left) {
  if (!splits(verdict)) return 1;
  const int levels = std::max(1, std::min(verdict - 1, levels_left));
  return static_cast<double>(std::int64_t{1} << 2 * levels);
}

RILL_KERNEL std::int64_t is_stopped(Verdict verdict) { return verdict == stopped_verdict ? 1 : 0; }

template <class Real>
class Wavefront {
 public:
  Wavefront(const Surface& surface, const View<const Vec3<Real>>& control)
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
    add_slots();
    fill(hierarchy_.inner_slots, none);
    fill(hierarchy_.half_slots, none);
  }

  AdaptiveMesh<Real> finish(const Refinement& refinement, bool locates) && {
    try {
      if (const auto* adaptive = std::get_if<Adaptive>(&refinement)) {
        refine(*adaptive);
      } else {
        refine(std::get<Selective>(refinement));
      }
      return triangulate(cracks_of(refinement), locates);
    } catch (const OutOfMemory& error) {
      const auto leaves = static_cast<double>(candidate_count() - hierarchy_.nodes.size());
      throw OutOfMemory("the result would have over " + count_text(leaves) +
                        " triangles: " + error.what());
    }
  }

 private:
  void refine(const Adaptive& options) {
    const int max_level = options.max_level.value_or(Adaptive::deepest_level);
    refine_levels(max_level, [&](int level) {
      judge_by_criterion(options, surface_->bounds, front(level), positions_, hierarchy_);
    });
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
    for (int level = 0; candidate_count() > hierarchy_.verdicts.size(); ++level) {
      run<advance_fan<Real>>(cage_, level, wanted_at_, fan_points_);
      first_ = hierarchy_.verdicts.size();
      hierarchy_.verdicts.resize(candidate_count());
      judge_level(level);
      const View<const Verdict> verdicts = slice(hierarchy_.verdicts, first_, candidate_count());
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
        triangulate_leaves(hierarchy_, positions_, cracks, locates ? &result_.lineage : nullptr);
    result_.mesh.positions = std::move(positions_);
    return std::move(result_);
  }

  std::int64_t candidate_count() const {
    return hierarchy_.roots.size() + 4 * hierarchy_.nodes.size();
  }

  void add_slots() {
    hierarchy_.inner_slots.resize(cage_.edge_count() + 3 * hierarchy_.nodes.size());
    hierarchy_.half_slots.resize(2 * positions_.size());
  }

  Front<Real> front(int level) const {
    return {cage_, hierarchy_.candidates(), grids_, fan_points_, first_, level};
  }

  /// Returns whether any candidate split.
  bool expand_level(int level, const View<const Verdict>& verdicts) {
    const std::int64_t vertices_before = positions_.size();
    const std::int64_t nodes_before = hierarchy_.nodes.size();
    Stream<Id> slots;
    run<expand<Real>>(verdicts, front(level), hierarchy_.slots(), append(positions_), slots,
                      append(hierarchy_.nodes), grids_);
    const auto vertices = static_cast<double>(positions_.size());
    require_room({2 * vertices, vertices, most_adaptive_vertices, 0, false});

    Stream<Id>& inner_slots = hierarchy_.inner_slots;
    const std::int64_t slots_before = inner_slots.size();
    add_slots();
    run<settle_midpoint>(slots, static_cast<Id>(vertices_before), inner_slots,
                         hierarchy_.half_slots);
    run<settle_node>(hierarchy_.slots(), level + 1, wanted_at_,
                     slice(hierarchy_.nodes, nodes_before, hierarchy_.nodes.size()),
                     viewed_as<glm::uvec3>(slice(inner_slots, slots_before, inner_slots.size())));
    return !slots.empty();
  }

  void require_room_for(const View<const Verdict>& verdicts, int levels_left) {
    if (verdicts.size() < fewest_to_forecast_) return;
    fewest_to_forecast_ = 8 * verdicts.size();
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
  /// Below this a level is over in no time, and its faces may be too coarse to forecast from.
  std::int64_t fewest_to_forecast_ = 1 << 18;
};

}  // namespace

template <class Real>
AdaptiveMesh<Real> refine_adaptively(const Surface& surface, const View<const Vec3<Real>>& control,
                                     const Refinement& refinement, bool locates) {
  return Wavefront<Real>(surface, control).finish(refinement, locates);
}

template AdaptiveMesh<float> refine_adaptively(const Surface&, const View<const glm::vec3>&,
                                               const Refinement&, bool);
template AdaptiveMesh<double> refine_adaptively(const Surface&, const View<const glm::dvec3>&,
                                                const Refinement&, bool);

}  // namespace rill::subdivision
