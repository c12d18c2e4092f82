#include <rill/kernels/subdivision/attributes/seams.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL void number_part(Index at, Id vertex, Id group, Table<Id> first_corners,
                             Push<Id> extras, Id& number) {
  if (group != at.x) return;
  const bool keeps_number = first_corners[vertex] == group;
  number = keeps_number ? vertex : static_cast<Id>(first_corners.size() + extras.push(group));
}

/// Whether the normals agree across a side.
RILL_KERNEL bool is_smooth_side(Id side, Id first_side, const Table<Triangle>& triangles,
                                const Table<Wedge>& wedges) {
  return !wedges[side].starts_sharp_side() &&
         vertex_at(triangles, side) != vertex_at(triangles, first_side);
}

RILL_KERNEL void link_corners(Index at, Id first_side, Table<Triangle> triangles,
                              Table<Wedge> wedges, Push<glm::uvec2> links) {
  const auto side = static_cast<Id>(at.x);
  if (!is_smooth_side(side, first_side, triangles, wedges)) return;
  links.push({side, next_side(first_side)});
  links.push({next_side(side), first_side});
}

// A crease between two darts has the same vertices on both sides, and is still a seam.
RILL_KERNEL void find_first_side(Index at, Id first_with_ends, bool has_normals,
                                 Table<Triangle> triangles, Table<Wedge> wedges, Id& first_side) {
  const auto side = static_cast<Id>(at.x);
  const bool is_shared = !has_normals || is_smooth_side(side, first_with_ends, triangles, wedges);
  first_side = is_shared ? first_with_ends : side;
}

bool splits_normals(const Topology& topology) {
  const EdgeDefects defects = count_defects(topology.edges, topology.triangles);
  return topology.has_creases || defects.nonmanifold > 0 || defects.inconsistent > 0 ||
         topology.count_vertices(VertexKind::pinch) > 0;
}

/// `groups` has, for each corner, the first of those that stay together.
SplitVertices number_parts(const Topology& topology, const Stream<Id>& groups) {
  const auto vertices = viewed_as<const Id>(topology.triangles);
  Stream<Id> extras;
  Stream<Id> numbers(groups.size());
  run<number_part>(vertices, groups, first_places(vertices, topology.fans.size()), extras, numbers);
  return {viewed_as<const Triangle>(picked(numbers, groups)), topology.fans.size() + extras.size()};
}

/// The corners that have one normal.
Stream<Id> sectors(const Topology& topology) {
  Stream<glm::uvec2> links;
  run<link_corners>(topology.edges.first_sides, topology.triangles, topology.wedges, links);
  return connected_components(topology.wedges.size(), links);
}

}  // namespace

SplitVertices split_vertices(const Topology& topology, const View<const Id>& classes) {
  const auto vertices = viewed_as<const Id>(topology.triangles);
  return number_parts(topology, split_groups(vertices, topology.fans.size(), classes));
}

Stream<Id> Seams::first_corners() const {
  return first_places(viewed_as<const Id>(vertices.triangles), vertices.count);
}

Seams no_seams(const Topology& topology) {
  return {{topology.triangles, topology.fans.size()},
          topology.edges.first_sides,
          topology.edges.list.size()};
}

Seams find_seams(const Topology& topology, const Stream<Id>& classes, bool has_normals) {
  const bool parts_normals = has_normals && splits_normals(topology);
  if (classes.empty() && !parts_normals) return no_seams(topology);
  const SplitVertices vertices = [&] {
    if (!parts_normals) return split_vertices(topology, classes);
    if (classes.empty()) return number_parts(topology, sectors(topology));
    return number_parts(topology, split_groups(sectors(topology), classes.size(), classes));
  }();

  const Edges edges = find_edges(vertices.triangles, vertices.count);
  Stream<Id> first_sides(edges.of_side.size());
  run<find_first_side>(edges.first_sides, has_normals, topology.triangles, topology.wedges,
                       first_sides);
  return {vertices, first_sides, first_sides.size() - count_repeats(first_sides)};
}

}  // namespace rill::subdivision
