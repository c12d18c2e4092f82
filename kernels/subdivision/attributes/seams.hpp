#pragma once

#include <rill/kernels/subdivision/attributes/site.hpp>
#include <rill/kernels/subdivision/cage/topology.hpp>

namespace rill::subdivision {

/// The cage's faces with some vertices split. One part of each keeps its number, namely that of its
/// first corner, and the other parts come after all of those.
struct SplitVertices {
  View<const Triangle> triangles;
  std::int64_t count;
};

/// `classes` has a number for each corner. Those of a vertex stay together where it is equal.
SplitVertices split_vertices(const Topology& topology, const View<const Id>& classes);

/// Which faces share their vertices and edges in the result. Those on two sides of a seam do not.
struct Seams {
  SplitVertices vertices;
  View<const Id> first_sides;  ///< for each side, the first that it shares its edge with
  std::int64_t edge_count;

  /// Whether the faces share less than in a topology of theirs.
  bool cut(const Topology& topology) const {
    return vertices.count > topology.fans.size() || edge_count > topology.edges.list.size();
  }

  /// For each vertex, its first corner.
  Stream<Id> first_corners() const;
};

Seams no_seams(const Topology& topology);

/// Parts the corners whose `classes` differ, if there are any, and those that differ in their
/// normals, if the result has those.
Seams find_seams(const Topology& topology, const Stream<Id>& classes, bool has_normals);

}  // namespace rill::subdivision
