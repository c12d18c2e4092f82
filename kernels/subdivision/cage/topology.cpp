#include <rill/kernels/subdivision/cage/topology.hpp>
#include <rill/streams/reduce.hpp>

// End 2e is at the low vertex of edge e, and end 2e + 1 at its high one. Spokes are the ends in
// order of their vertices.

namespace rill::subdivision {
namespace {

RILL_KERNEL void key_end(Index end, Table<Edge> edges, Id& vertex) {
  const Edge edge = edges[end.x / 2];
  vertex = end.x % 2 == 0 ? edge.low : edge.high;
}

// Runs once more than there are spokes, to close the last fan.
RILL_KERNEL void place_spoke(Index at, Table<Id> vertices, Table<Id> ends, Scatter<Id> spoke_of_end,
                             Scatter<Id> starts) {
  const auto spoke = static_cast<Id>(at.x);
  const bool is_spoke = spoke < ends.size();
  if (is_spoke) spoke_of_end.store(ends[spoke], spoke);
  const auto first = static_cast<std::int64_t>(spoke == 0 ? 0 : vertices[spoke - 1] + 1);
  const auto last = is_spoke ? static_cast<std::int64_t>(vertices[spoke]) : starts.size() - 1;
  for (std::int64_t vertex = first; vertex <= last; ++vertex) starts.store(vertex, spoke);
}

RILL_KERNEL void open_wedge(Index at, Table<Triangle> triangles, Table<Id> side_edges,
                            Table<Id> spoke_of_end, Wedge& wedge) {
  const auto corner = static_cast<Id>(at.x);
  const auto spoke = [&](Id side, Id far_corner) {
    const bool is_high = vertex_at(triangles, corner) > vertex_at(triangles, far_corner);
    return spoke_of_end[2 * side_edges[side] + (is_high ? 1 : 0)];
  };
  const Id before = previous_side(corner);
  wedge = {spoke(corner, next_side(corner)), spoke(before, before), none, none};
}

RILL_KERNEL void link_spoke(Index at, Id end, Table<Edge> edges, Table<Wedge> wedges,
                            Spoke& spoke) {
  // The side starts at the spoke's vertex, or ends there.
  const auto neighbour = [&](Id side) {
    const Wedge start = wedges[side];
    return start.next == at.x ? start.previous : wedges[next_side(side)].next;
  };
  const Edge edge = edges[end / 2];
  spoke = {end % 2 == 0 ? edge.high : edge.low,
           edge.is_nonmanifold() ? none : neighbour(edge.first_side),
           edge.has_two_faces() ? neighbour(edge.second_side) : none};
}

RILL_KERNEL void flank_wedge(Table<Spoke> spokes, Wedge& wedge) {
  wedge.next_flank = spokes[wedge.next].beyond(wedge.previous);
  wedge.previous_flank = spokes[wedge.previous].beyond(wedge.next);
}

// How many spokes there are from `start` round to itself, or to the next sharp one.
RILL_KERNEL Id spokes_reached(const Table<Spoke>& spokes, Id start) {
  Id count = 1;
  for (Walk walk{start, spokes[start].left}; walk.at != start && walk.at != none; ++count) {
    walk.step(spokes);
  }
  return count;
}

RILL_KERNEL VertexKind kind_of(const Table<Spoke>& spokes, Id first, Id count) {
  if (count == 0) return VertexKind::unused;
  Id sharp = 0;
  Id nonmanifold = 0;
  Id start = first;
  for (Id spoke = first; spoke < first + count; ++spoke) {
    if (!spokes[spoke].is_sharp()) continue;
    ++sharp;
    if (spokes[spoke].left == none) ++nonmanifold;
    start = spoke;
  }
  if (nonmanifold > 0) {
    return nonmanifold == 2 && sharp == 2 ? VertexKind::crease : VertexKind::corner;
  }
  if (spokes_reached(spokes, start) < count) return VertexKind::pinch;
  return sharp == 0 ? VertexKind::smooth : VertexKind::crease;
}

RILL_KERNEL Fan make_fan(Id first, Id count, VertexKind kind) {
  VertexWeights weights{0, 0};
  if (kind == VertexKind::smooth || kind == VertexKind::dart) weights = smooth_weights(count);
  if (kind == VertexKind::crease) weights = crease_weights();
  return {weights, first, count, kind};
}

RILL_KERNEL void classify_fan(Index vertex, Table<Id> starts, Table<Spoke> spokes, Fan& fan) {
  const Id first = starts[vertex.x];
  const Id count = starts[vertex.x + 1] - first;
  fan = make_fan(first, count, kind_of(spokes, first, count));
}

RILL_KERNEL void cut_spokes(const Edge& edge, bool is_crease, Table<Wedge> wedges,
                            Scatter<Spoke> spokes) {
  if (!is_crease) return;
  for (const Id end : {wedges[edge.first_side].next, wedges[next_side(edge.first_side)].previous}) {
    spokes.store(end, {spokes.load(end).far_vertex, spokes.load(end).left, none});
  }
}

RILL_KERNEL void reclassify_fan(Table<Spoke> spokes, bool keeps_boundary, Fan& fan) {
  if (fan.kind != VertexKind::smooth && fan.kind != VertexKind::crease) return;
  Id sharp = 0;
  bool is_manifold = true;
  for (Id spoke = fan.first; spoke < fan.first + fan.count; ++spoke) {
    if (spokes[spoke].is_sharp()) ++sharp;
    if (spokes[spoke].left == none) is_manifold = false;
  }
  if (sharp == 0) return;
  const bool is_kept = keeps_boundary && fan.kind == VertexKind::crease && is_manifold;
  const VertexKind moving = sharp == 1 ? VertexKind::dart : VertexKind::crease;
  fan = make_fan(fan.first, fan.count, is_kept || sharp > 2 ? VertexKind::corner : moving);
}

RILL_KERNEL std::int64_t is_of_kind(const Fan& fan, VertexKind kind) {
  return fan.kind == kind ? 1 : 0;
}

}  // namespace

Topology::Topology(Stream<Triangle> faces, std::int64_t vertex_count)
    : triangles(std::move(faces)) {
  const ScopedContext scope(triangles.context());
  edges = find_edges(triangles, vertex_count);
  find_fans(vertex_count);
}

Topology::Topology(Stream<Triangle> faces, Edges their_edges, std::int64_t vertex_count)
    : triangles(std::move(faces)), edges(std::move(their_edges)) {
  const ScopedContext scope(triangles.context());
  find_fans(vertex_count);
}

void Topology::sharpen(const Stream<bool>& is_crease, bool keeps_boundary) {
  has_creases = true;
  run<cut_spokes>(edges.list, is_crease, wedges, spokes);
  run<flank_wedge>(spokes, wedges);
  run<reclassify_fan>(spokes, keeps_boundary, fans);
}

std::int64_t Topology::count_vertices(VertexKind kind) const {
  return transform_reduce<is_of_kind>(Sum{}, std::int64_t{0}, fans, kind);
}

void Topology::find_fans(std::int64_t vertex_count) {
  const std::int64_t spoke_count = 2 * edges.list.size();
  Stream<Id> vertices(spoke_count);
  run<key_end>(edges.list, vertices);
  const Stream<Id> ends = sort_keys(vertices, vertex_count);
  Stream<Id> spoke_of_end(spoke_count);
  Stream<Id> starts(vertex_count + 1);
  run<place_spoke>(over(spoke_count + 1), vertices, ends, spoke_of_end, starts);

  wedges = Stream<Wedge>(edges.of_side.size());
  spokes = Stream<Spoke>(spoke_count);
  fans = Stream<Fan>(vertex_count);
  run<open_wedge>(triangles, edges.of_side, spoke_of_end, wedges);
  run<link_spoke>(ends, edges.list, wedges, spokes);
  run<flank_wedge>(spokes, wedges);
  run<classify_fan>(starts, spokes, fans);
}

}  // namespace rill::subdivision
