#pragma once

// What subdivision knows of the input's connectivity. None is ever built for the refined mesh.

#include <rill/kernels/subdivision/cage/edges.hpp>
#include <rill/kernels/subdivision/cage/loop_rules.hpp>

namespace rill::subdivision {

/// An edge as seen from one of its vertices. `left` and `right` are the spokes next to it, in no
/// particular order, so winding does not matter. A boundary or a crease has no `right`, and a
/// non-manifold edge has neither.
struct Spoke {
  Id far_vertex, left, right;

  RILL_KERNEL bool is_sharp() const { return right == none; }
  /// The neighbour that is not `from`, or `none` if the spoke is sharp.
  RILL_KERNEL Id beyond(Id from) const { return is_sharp() ? none : left ^ right ^ from; }
};

/// Goes round a vertex, spoke by spoke. It is at `none` once it has passed a sharp one.
struct Walk {
  Id from, at;

  RILL_KERNEL void step(const Table<Spoke>& spokes) { *this = {at, spokes[at].beyond(from)}; }
};

enum class VertexKind : std::uint8_t {
  smooth,
  dart,    ///< at the end of a crease, where it moves as a smooth one does
  crease,  ///< on two sharp edges
  corner,  ///< fixed: on more, at the end of a non-manifold edge, or on a boundary that is kept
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

  /// Whether the side that starts at this corner lies on a sharp edge.
  RILL_KERNEL bool starts_sharp_side() const { return next_flank == none; }
};

struct Topology {
  /// No triangle may repeat a vertex. The work is done in the triangles' context.
  Topology(Stream<Triangle> faces, std::int64_t vertex_count);
  Topology(Stream<Triangle> faces, Edges their_edges, std::int64_t vertex_count);

  /// Makes the flagged edges sharp. It is called at most once.
  void sharpen(const Stream<bool>& is_crease, bool keeps_boundary);

  std::int64_t count_vertices(VertexKind kind) const;

  Stream<Triangle> triangles;
  Edges edges;
  Stream<Fan> fans;  ///< one for each vertex
  Stream<Spoke> spokes;
  Stream<Wedge> wedges;  ///< one for each corner
  bool has_creases = false;

 private:
  void find_fans(std::int64_t vertex_count);
};

}  // namespace rill::subdivision
