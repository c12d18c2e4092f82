#include <rill/kernels/subdivision/cage/clean.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/kernels/subdivision/cage/stitch.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL void start_origin(Index face, Origin& origin) { origin = static_cast<Id>(2 * face.x); }

RILL_KERNEL void trace_corners(Origin origin, Table<Triangle> given, Triangle& vertices) {
  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    vertices[c] = vertex_at(given, 3 * input_face(origin) + input_corner(origin, c));
  }
}

RILL_KERNEL void keep_proper(Index face, Triangle triangle, Push<Id> kept) {
  if (triangle.x != triangle.y && triangle.y != triangle.z && triangle.z != triangle.x) {
    kept.push(static_cast<Id>(face.x));
  }
}

// Its highest vertex, and the edge opposite.
RILL_KERNEL void key_triangle(Index face, Triangle triangle, Table<Id> side_edges, Key& key) {
  const Id highest = std::max({triangle.x, triangle.y, triangle.z});
  const int opposite = (highest == triangle.x ? 1 : 0) + (highest == triangle.y ? 2 : 0);
  key = {side_edges[3 * face.x + opposite], highest};
}

RILL_KERNEL void keep_first(Index face, Id first, Push<Id> kept) {
  if (first == face.x) kept.push(first);
}

std::int64_t keep_only(const Stream<Id>& kept, Stream<Triangle>& triangles,
                       Stream<Origin>& origins) {
  const std::int64_t dropped = triangles.size() - kept.size();
  if (dropped > 0) {
    triangles = picked(triangles, kept);
    origins = picked(origins, kept);
  }
  return dropped;
}

RILL_KERNEL void mark_used(Triangle triangle, Scatter<Id> is_used) {
  is_used.atomic_store(triangle.x, 1);
  is_used.atomic_store(triangle.y, 1);
  is_used.atomic_store(triangle.z, 1);
}

RILL_KERNEL void keep_used(Index vertex, Id is_used, Push<Id> kept, Id& number) {
  if (is_used != 0) number = static_cast<Id>(kept.push(static_cast<Id>(vertex.x)));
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
                                 Origin& origin, Id& is_flipped) {
  const Id kept = groups[2 * face.x];
  const Id flipped = groups[2 * face.x + 1];
  const bool flips = votes[flipped] == votes[kept] ? flipped < kept : votes[flipped] > votes[kept];
  if (flips) triangle = {triangle.x, triangle.z, triangle.y};
  is_flipped = flips ? 1 : 0;
  origin += is_flipped;
}

/// Returns how many triangles were flipped.
std::int64_t orient(Stream<Triangle>& triangles, Stream<Origin>& origins, const Edges& edges) {
  Stream<glm::uvec2> links;
  run<link_states>(edges.list, triangles, links);
  const Stream<Id> groups = connected_components(2 * triangles.size(), links);
  Stream<Id> votes(groups.size());
  fill(votes, 0);
  run<vote>(over(triangles.size()), groups, votes);
  Stream<Id> is_flipped(triangles.size());
  run<follow_majority>(groups, votes, triangles, origins, is_flipped);
  return reduce(is_flipped, Sum{});
}

}  // namespace

Stream<Origin> given_origins(std::int64_t count) {
  Stream<Origin> origins(count);
  run<start_origin>(origins);
  return origins;
}

Stream<Id> vertices_as_given(const Stream<Triangle>& given, const Stream<Origin>& origins) {
  Stream<Id> vertices(3 * origins.size());
  run<trace_corners>(origins, given, viewed_as<Triangle>(vertices));
  return vertices;
}

std::int64_t drop_degenerate_triangles(Stream<Triangle>& triangles, Stream<Origin>& origins) {
  Stream<Id> kept;
  run<keep_proper>(triangles, kept);
  return keep_only(kept, triangles, origins);
}

std::int64_t drop_duplicate_triangles(Stream<Triangle>& triangles, Stream<Origin>& origins,
                                      const Edges& edges) {
  Stream<Key> keys(triangles.size());
  run<key_triangle>(triangles, edges.of_side, keys);
  Stream<Id> kept;
  run<keep_first>(first_equal(keys, edges.list.size()), kept);
  return keep_only(kept, triangles, origins);
}

std::optional<Stream<Id>> skip_unused_vertices(Stream<Triangle>& triangles,
                                               std::int64_t vertex_count) {
  Stream<Id> is_used(vertex_count);
  fill(is_used, 0);
  run<mark_used>(triangles, is_used);
  if (reduce(is_used, Sum{}) == vertex_count) return std::nullopt;
  Stream<Id> kept;
  Stream<Id> numbers(vertex_count);
  run<keep_used>(is_used, kept, numbers);
  renumber(triangles, numbers);
  return kept;
}

template <class Real>
Cleaned clean(Geometry<Real>& mesh, bool stitches) {
  Cleaned result{{}, given_origins(mesh.triangles.size()), {}};
  Edges& edges = result.edges;
  Stream<Origin>& origins = result.origins;
  Cleaning& changes = result.changes;
  EdgeDefects defects;
  const auto survey = [&] {
    edges = find_edges(mesh.triangles, mesh.positions.size());
    defects = count_defects(edges, mesh.triangles);
  };
  const auto tidy = [&] {
    changes.degenerate_triangles += drop_degenerate_triangles(mesh.triangles, origins);
    if (const auto used = skip_unused_vertices(mesh.triangles, mesh.positions.size())) {
      changes.unused_vertices += mesh.positions.size() - used->size();
      mesh.positions = picked(mesh.positions, *used);
    }
    survey();
    // A duplicate leaves one of these marks.
    if (defects.nonmanifold == 0 && defects.folded == 0) return;
    const std::int64_t duplicates = drop_duplicate_triangles(mesh.triangles, origins, edges);
    changes.duplicate_triangles += duplicates;
    if (duplicates > 0) survey();
  };

  tidy();
  if (stitches && defects.boundary > 0) changes.stitched_vertices = stitch(mesh, edges);
  if (changes.stitched_vertices > 0) {
    changes.unused_vertices -= changes.stitched_vertices;
    tidy();
  }
  if (defects.inconsistent > 0) changes.flipped_triangles = orient(mesh.triangles, origins, edges);
  if (changes.flipped_triangles > 0) survey();
  return result;
}

template Cleaned clean(Geometry<float>&, bool);
template Cleaned clean(Geometry<double>&, bool);

}  // namespace rill::subdivision
