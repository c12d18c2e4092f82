#include <rill/kernels/subdivision/clean.hpp>
#include <rill/kernels/subdivision/stitch.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL void keep_proper(Triangle triangle, Push<Triangle> kept) {
  if (triangle.x != triangle.y && triangle.y != triangle.z && triangle.z != triangle.x) {
    kept.push(triangle);
  }
}

// A triangle's lowest edge joins its two lowest vertices.
RILL_KERNEL void key_triangle(Index face, Triangle triangle, Table<Id> side_edges,
                              std::uint64_t& key) {
  const Id* edges = &side_edges[3 * face.x];
  key = std::uint64_t{std::min({edges[0], edges[1], edges[2]})} << 32 |
        std::max({triangle.x, triangle.y, triangle.z});
}

RILL_KERNEL void keep_first(Index face, Triangle triangle, Id first, Push<Triangle> kept) {
  if (first == face.x) kept.push(triangle);
}

RILL_KERNEL void mark_used(Triangle triangle, Scatter<Id> is_used) {
  is_used.atomic_store(triangle.x, 1);
  is_used.atomic_store(triangle.y, 1);
  is_used.atomic_store(triangle.z, 1);
}

template <class Real>
RILL_KERNEL void keep_used(Vec3<Real> position, Id is_used, Push<Vec3<Real>> kept, Id& number) {
  if (is_used != 0) number = static_cast<Id>(kept.push(position));
}

// State 2f is face f as it is, and state 2f + 1 is that face flipped. Links join states that agree,
// so a surface that can be oriented has two groups of them, and one that cannot has one.
RILL_KERNEL void link_states(const Edge& edge, Table<Triangle> triangles, Push<glm::uvec2> links) {
  if (!edge.has_two_faces()) return;
  const Id state = edge.first_side / 3 * 2;
  const Id agreeing = edge.second_side / 3 * 2 + (edge.is_inconsistent(triangles) ? 1 : 0);
  links.push({state, agreeing});
  links.push({state ^ 1, agreeing ^ 1});
}

RILL_KERNEL void vote(Index face, Table<Id> groups, Scatter<Id> votes) {
  votes.atomic_add(groups[2 * face.x], 1);
}

// A tie goes to the surface's first face.
RILL_KERNEL void follow_majority(Index face, Table<Id> groups, Table<Id> votes, Triangle& triangle,
                                 Id& is_flipped) {
  const Id kept = groups[2 * face.x];
  const Id flipped = groups[2 * face.x + 1];
  const bool flips = votes[flipped] == votes[kept] ? flipped < kept : votes[flipped] > votes[kept];
  if (flips) triangle = {triangle.x, triangle.z, triangle.y};
  is_flipped = flips ? 1 : 0;
}

/// Returns how many triangles were flipped.
std::int64_t orient(Stream<Triangle>& triangles, const Edges& edges) {
  Stream<glm::uvec2> links;
  run<link_states>(edges.list, triangles, links);
  const Stream<Id> groups = connected_components(2 * triangles.size(), links);
  Stream<Id> votes(groups.size());
  fill(votes, 0);
  run<vote>(over(triangles.size()), groups, votes);
  Stream<Id> is_flipped(triangles.size());
  run<follow_majority>(groups, votes, triangles, is_flipped);
  return reduce(is_flipped, Sum{});
}

}  // namespace

std::int64_t drop_degenerate_triangles(Stream<Triangle>& triangles) {
  const std::int64_t before = triangles.size();
  run<keep_proper>(triangles, triangles);
  return before - triangles.size();
}

std::int64_t drop_duplicate_triangles(Stream<Triangle>& triangles, const Edges& edges) {
  const std::int64_t before = triangles.size();
  Stream<std::uint64_t> keys(before);
  run<key_triangle>(triangles, edges.of_side, keys);
  run<keep_first>(triangles, first_equal(std::move(keys), 32 + bits_for(edges.list.size())),
                  triangles);
  return before - triangles.size();
}

template <class Real>
std::int64_t drop_unused_vertices(StreamMesh<Real>& mesh) {
  Stream<Id> is_used(mesh.positions.size());
  fill(is_used, 0);
  run<mark_used>(mesh.triangles, is_used);
  const std::int64_t unused = is_used.size() - reduce(is_used, Sum{});
  if (unused > 0) {
    Stream<Id> numbers(is_used.size());
    run<keep_used<Real>>(mesh.positions, is_used, mesh.positions, numbers);
    renumber(mesh.triangles, numbers);
  }
  return unused;
}

template <class Real>
Cleaned clean(StreamMesh<Real>& mesh, bool stitches) {
  Cleaned result;
  Edges& edges = result.edges;
  Cleaning& changes = result.changes;
  EdgeDefects defects;
  const auto survey = [&] {
    edges = find_edges(mesh.triangles, mesh.positions.size());
    defects = count_defects(edges, mesh.triangles);
  };
  const auto tidy = [&] {
    changes.degenerate_triangles += drop_degenerate_triangles(mesh.triangles);
    changes.unused_vertices += drop_unused_vertices(mesh);
    survey();
    // A duplicate leaves one of these marks.
    if (defects.nonmanifold == 0 && defects.folded == 0) return;
    const std::int64_t duplicates = drop_duplicate_triangles(mesh.triangles, edges);
    changes.duplicate_triangles += duplicates;
    if (duplicates > 0) survey();
  };

  tidy();
  if (stitches && defects.boundary > 0) changes.stitched_vertices = stitch(mesh, edges);
  if (changes.stitched_vertices > 0) {
    changes.unused_vertices -= changes.stitched_vertices;
    tidy();
  }
  if (defects.inconsistent > 0) changes.flipped_triangles = orient(mesh.triangles, edges);
  if (changes.flipped_triangles > 0) survey();
  return result;
}

template std::int64_t drop_unused_vertices(StreamMesh<float>&);
template std::int64_t drop_unused_vertices(StreamMesh<double>&);
template Cleaned clean(StreamMesh<float>&, bool);
template Cleaned clean(StreamMesh<double>&, bool);

}  // namespace rill::subdivision
