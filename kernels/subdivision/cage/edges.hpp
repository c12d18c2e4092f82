#pragma once

// Corner 3f + c is corner c of face f. The side of the same number runs from it to the next.

#include <rill/kernels/subdivision/cage/grouping.hpp>
#include <rill/models/mesh.hpp>
#include <rill/streams/gather.hpp>

namespace rill::subdivision {

RILL_KERNEL Id next_side(Id side) { return side % 3 == 2 ? side - 2 : side + 1; }
RILL_KERNEL Id previous_side(Id side) { return side % 3 == 0 ? side + 2 : side - 1; }

RILL_KERNEL Id vertex_at(const Table<Triangle>& triangles, Id corner) {
  return (&triangles[corner / 3].x)[corner % 3];
}

RILL_KERNEL Key edge_key(Id from, Id to) { return {std::min(from, to), std::max(from, to)}; }

struct alignas(16) Edge {
  static constexpr Id many = none - 1;

  Id low, high;    ///< its vertices
  Id first_side;   ///< the lowest that lies on it
  Id second_side;  ///< or `none`, or `many`

  RILL_KERNEL bool is_boundary() const { return second_side == none; }
  RILL_KERNEL bool is_nonmanifold() const { return second_side == many; }
  RILL_KERNEL bool has_two_faces() const { return second_side < many; }

  /// Whether it has two faces, which run along it in the same direction.
  RILL_KERNEL bool is_inconsistent(const Table<Triangle>& triangles) const {
    return has_two_faces() && vertex_at(triangles, first_side) == vertex_at(triangles, second_side);
  }
};

struct Edges {
  Stream<Edge> list;  ///< in order of their first sides
  Stream<Id> of_side;
  Stream<Id> first_sides;  ///< for each side, the first of its edge
};

/// Past this the edges' ends could not be numbered, and `find_edges` throws SizeError.
constexpr std::int64_t most_triangles_with_edges = Edge::many / 6;

Edges find_edges(const View<const Triangle>& triangles, std::int64_t vertex_count);

struct EdgeDefects {
  std::int64_t boundary = 0;
  std::int64_t nonmanifold = 0;
  std::int64_t inconsistent = 0;
  std::int64_t folded = 0;  ///< between two faces with the same three vertices
};

EdgeDefects count_defects(const Edges& edges, const Stream<Triangle>& triangles);

}  // namespace rill::subdivision
