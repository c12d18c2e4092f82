#pragma once

#include <rill/kernels/subdivision/cage/geometry.hpp>

namespace rill {

/// A mesh as it is, with nothing stitched. Degenerate triangles count towards no edge or vertex.
struct Inspection {
  Bounds bounds;  ///< of all vertices, used or not
  std::int64_t edges = 0;
  std::int64_t boundary_edges = 0;        ///< with one triangle
  std::int64_t nonmanifold_edges = 0;     ///< with three or more
  std::int64_t inconsistent_edges = 0;    ///< with two that run along it the same way
  std::int64_t nonmanifold_vertices = 0;  ///< where separate fans meet, off non-manifold edges
  std::int64_t unused_vertices = 0;
  std::int64_t duplicate_positions = 0;   ///< vertices in the place of an earlier one
  std::int64_t degenerate_triangles = 0;  ///< that repeat a vertex
  std::int64_t duplicate_triangles = 0;   ///< with the vertices of an earlier one
};

/// Works in the current context. Throws ArgumentError for a position that is not finite or an index
/// that is out of range.
Inspection inspect(const Mesh& mesh);

}  // namespace rill
