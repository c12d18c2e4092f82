#pragma once

// What subdivision knows of the input's connectivity. None is ever built for the refined mesh.

#include <rill/kernels/subdivision/edges.hpp>
#include <rill/kernels/subdivision/loop_rules.hpp>

namespace rill::subdivision {

/// An edge as seen from one of its vertices. `left` and `right` are the spokes next to it, in no
/// particular order, so winding does not matter. A boundary has no `right`, and a non-manifold edge
/// has neither.
struct Spoke {
  Id far_vertex, left, right;

  RILL_KERNEL bool is_sharp() const { return right == none; }
  /// The neighbour that is not `from`, or `none` if the spoke is sharp.
  RILL_KERNEL Id beyond(Id from) const { return is_sharp() ? none : left ^ right ^ from; }
};

enum class VertexKind : std::uint8_t {
  smooth,
  crease,
  corner,  ///< fixed, at the end of a non-manifold edge
  pinch,   ///< fixed, where separate fans meet
  unused,
};

/// A vertex's spokes, which are consecutive, and how they move it.
struct Fan {
  VertexWeights weights;
  Id first, count;
  VertexKind kind;

  RILL_KERNEL bool is_regular() const { return kind == VertexKind::smooth && count == 6; }
};

/// A corner's spokes: along its face's two sides, and the flanks beyond those, if they are smooth.
struct alignas(16) Wedge {
  Id next, previous, next_flank, previous_flank;
};

struct Topology {
  /// No triangle may repeat a vertex. The work is done in the triangles' context.
  Topology(Stream<Triangle> faces, std::int64_t vertex_count);
  Topology(Stream<Triangle> faces, Edges their_edges, std::int64_t vertex_count);

  std::int64_t count_vertices(VertexKind kind) const;

  Stream<Triangle> triangles;
  Edges edges;
  Stream<Fan> fans;  ///< one for each vertex
  Stream<Spoke> spokes;
  Stream<Wedge> wedges;        ///< one for each corner
  Stream<bool> is_first_side;  ///< of its edge

 private:
  void find_fans(std::int64_t vertex_count);
};

}  // namespace rill::subdivision
