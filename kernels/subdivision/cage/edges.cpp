#include <rill/kernels/subdivision/cage/edges.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL void key_side(Index at, Table<Triangle> triangles, int bits, std::uint64_t& key) {
  const auto side = static_cast<Id>(at.x);
  const Id from = vertex_at(triangles, side);
  const Id to = vertex_at(triangles, next_side(side));
  key = std::uint64_t{std::min(from, to)} << bits | std::max(from, to);
}

RILL_KERNEL void collect_edge(Index at, Table<std::uint64_t> keys, Table<Id> sides, int bits,
                              Push<Edge> edges, Scatter<Id> of_side) {
  const std::uint64_t key = keys[at.x];
  if (at.x > 0 && keys[at.x - 1] == key) return;
  std::int64_t end = at.x + 1;
  while (end < keys.size() && keys[end] == key) ++end;

  const auto low = static_cast<Id>(key >> bits);
  Edge edge{low, static_cast<Id>(key - (std::uint64_t{low} << bits)), sides[at.x], none};
  if (end - at.x > 1) edge.second_side = end - at.x == 2 ? sides[at.x + 1] : Edge::many;
  const auto number = static_cast<Id>(edges.push(edge));
  for (std::int64_t place = at.x; place < end; ++place) of_side.store(sides[place], number);
}

RILL_KERNEL glm::uvec4 defects_of(const Edge& edge, Table<Triangle> triangles) {
  const bool folded =
      edge.has_two_faces() && vertex_at(triangles, previous_side(edge.first_side)) ==
                                  vertex_at(triangles, previous_side(edge.second_side));
  return {edge.is_boundary(), edge.is_nonmanifold(), edge.is_inconsistent(triangles), folded};
}

}  // namespace

Edges find_edges(const View<const Triangle>& triangles, std::int64_t vertex_count) {
  if (triangles.size() > most_triangles_with_edges) {
    throw SizeError("cannot find the edges of " +
                    count_text(static_cast<double>(triangles.size())) +
                    " triangles; the limit is " + count_text(most_triangles_with_edges));
  }
  const int bits = std::min(bits_for(vertex_count), 32);
  Stream<std::uint64_t> keys(3 * triangles.size());
  run<key_side>(triangles, bits, keys);
  const Stream<Id> sides = sort_keys(keys, 2 * bits);
  Edges edges{{}, Stream<Id>(keys.size())};
  run<collect_edge>(over(keys.size()), keys, sides, bits, edges.list, edges.of_side);
  return edges;
}

EdgeDefects count_defects(const Edges& edges, const Stream<Triangle>& triangles) {
  const glm::uvec4 sums = transform_reduce<defects_of>(Sum{}, glm::uvec4(0), edges.list, triangles);
  return {sums.x, sums.y, sums.z, sums.w};
}

}  // namespace rill::subdivision
