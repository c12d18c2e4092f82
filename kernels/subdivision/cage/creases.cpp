#include <rill/kernels/subdivision/cage/creases.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL void flag_bent(const Edge& edge, Table<Triangle> triangles, Table<glm::dvec3> positions,
                           double least_cosine, bool& is_crease) {
  if (!edge.has_two_faces()) return;
  const glm::dvec3 start = positions[edge.low];
  const glm::dvec3 along = direction(positions[edge.high] - start);
  const auto normal = [&](Id side) {
    // Equal directions have a product of exactly zero, as a face with no area must.
    const glm::dvec3 apex = positions[vertex_at(triangles, previous_side(side))];
    return direction(cross(along, direction(apex - start)));
  };
  const glm::dvec3 first = normal(edge.first_side);
  const glm::dvec3 second = -normal(edge.second_side);
  if (first != glm::dvec3(0) && second != glm::dvec3(0) && dot(first, second) < least_cosine) {
    is_crease = true;
  }
}

RILL_KERNEL void key_edge(const Edge& edge, Key& key) { key = {edge.low, edge.high}; }

/// `corners` has a corner of each input vertex. No edge has the key of a pair that lacks one.
RILL_KERNEL void key_pair(glm::uvec2 pair, Table<Id> corners, Table<Triangle> triangles, Key& key) {
  key = {0, 0};
  if (std::max(pair.x, pair.y) >= corners.size()) return;
  if (corners[pair.x] == none || corners[pair.y] == none) return;
  key = edge_key(vertex_at(triangles, corners[pair.x]), vertex_at(triangles, corners[pair.y]));
}

RILL_KERNEL void flag_listed(Id first_listing, bool& is_crease) {
  if (first_listing != none) is_crease = true;
}

RILL_KERNEL void flag_sharp(const Edge& edge, Table<Wedge> wedges, bool& is_crease) {
  is_crease = wedges[edge.first_side].starts_sharp_side();
}

}  // namespace

void flag_bent_edges(const Topology& topology, const View<const glm::dvec3>& positions,
                     double degrees, Stream<bool>& is_crease) {
  // So that rounding does not make a crease of an edge at exactly that angle.
  constexpr double margin = 1e-12;
  run<flag_bent>(topology.edges.list, topology.triangles, positions,
                 cosine(glm::radians(degrees)) - margin, is_crease);
}

void flag_listed_edges(const Topology& topology, const std::vector<glm::uvec2>& pairs,
                       const Stream<Id>& input_vertices, std::int64_t input_vertex_count,
                       Stream<bool>& is_crease) {
  const std::int64_t edges = topology.edges.list.size();
  Stream<Key> keys(edges + std::ssize(pairs));
  run<key_edge>(topology.edges.list, slice(keys, 0, edges));
  run<key_pair>(to_stream(pairs), first_places(input_vertices, input_vertex_count),
                topology.triangles, slice(keys, edges, keys.size()));
  const Stream<Id> firsts = first_equal(keys, topology.fans.size());
  const View<const Id> numbers = slice(firsts, edges, keys.size());
  const std::vector<Id> found = to_vector(numbers);
  const auto missing = std::ranges::find_if(found, [&](Id number) { return number >= edges; });
  if (missing != found.end()) {
    const glm::uvec2 pair = pairs[missing - found.begin()];
    throw ArgumentError("a crease is to join vertices " + std::to_string(pair.x) + " and " +
                        std::to_string(pair.y) + ", but no edge does");
  }
  run<flag_listed>(first_places(numbers, is_crease.size()), is_crease);
}

Stream<bool> no_creases(const Topology& topology) {
  Stream<bool> is_crease(topology.edges.list.size());
  fill(is_crease, false);
  return is_crease;
}

Stream<bool> creases_from(const Topology& other, const Topology& topology) {
  Stream<bool> is_crease(topology.edges.list.size());
  run<flag_sharp>(topology.edges.list, other.wedges, is_crease);
  return is_crease;
}

}  // namespace rill::subdivision
