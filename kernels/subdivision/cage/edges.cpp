#include <rill/kernels/subdivision/cage/edges.hpp>
#include <rill/kernels/subdivision/cage/first_equal.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

struct SideKeys {
  Table<Triangle> triangles;

  RILL_KERNEL Key operator[](Id side) const {
    return edge_key(vertex_at(triangles, side), vertex_at(triangles, next_side(side)));
  }
};

RILL_KERNEL void number_edge(Index at, Id first_side, const SideKeys& keys, Push<Edge> edges,
                             Id& number) {
  if (first_side != at.x) return;
  const auto [low, high] = keys[first_side];
  number = static_cast<Id>(edges.push({low, high, first_side, none}));
}

/// `words` are those of the edges.
RILL_KERNEL void join_edge(Index at, Id first_side, Scatter<Id> numbers, Scatter<Id> words) {
  if (first_side == at.x) return;
  const Id number = numbers.load(first_side);
  numbers.store(at.x, number);
  const auto second_side =
      static_cast<std::int64_t>((number * sizeof(Edge) + offsetof(Edge, second_side)) / sizeof(Id));
  if (words.atomic_replace(second_side, none, static_cast<Id>(at.x)) != none) {
    words.atomic_store(second_side, Edge::many);
  }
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
  const SideKeys keys{triangles};
  const std::int64_t count = 3 * triangles.size();
  Edges edges{{}, Stream<Id>(count), first_equal(keys, count, vertex_count)};
  run<number_edge>(edges.first_sides, keys, edges.list, edges.of_side);
  run<join_edge>(edges.first_sides, edges.of_side, viewed_as<Id>(edges.list));
  return edges;
}

EdgeDefects count_defects(const Edges& edges, const Stream<Triangle>& triangles) {
  const glm::uvec4 sums = transform_reduce<defects_of>(Sum{}, glm::uvec4(0), edges.list, triangles);
  return {sums.x, sums.y, sums.z, sums.w};
}

}  // namespace rill::subdivision
