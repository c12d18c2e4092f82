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
    return direction(cross(along, positions[vertex_at(triangles, previous_side(side))] - start));
  };
  const glm::dvec3 first = normal(edge.first_side);
  const glm::dvec3 second = -normal(edge.second_side);
  if (first != glm::dvec3(0) && second != glm::dvec3(0) && dot(first, second) < least_cosine) {
    is_crease = true;
  }
}

RILL_KERNEL void find_edge(glm::uvec2 pair, Table<Id> corners, Table<Triangle> triangles,
                           Table<Edge> edges, Id& number) {
  number = none;
  if (std::max(pair.x, pair.y) >= corners.size()) return;
  if (corners[pair.x] == none || corners[pair.y] == none) return;
  const Id a = vertex_at(triangles, corners[pair.x]);
  const Id b = vertex_at(triangles, corners[pair.y]);
  const std::pair wanted(std::min(a, b), std::max(a, b));
  Id first = 0;
  for (auto last = static_cast<Id>(edges.size() - 1); first < last;) {
    const Id middle = first + (last - first) / 2;
    if (std::pair(edges[middle].low, edges[middle].high) < wanted) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  if (std::pair(edges[first].low, edges[first].high) == wanted) number = first;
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
  Stream<Id> numbers(std::ssize(pairs));
  run<find_edge>(to_stream(pairs), first_places(input_vertices, input_vertex_count),
                 topology.triangles, topology.edges.list, numbers);
  const std::vector<Id> found = to_vector(numbers);
  if (const auto missing = std::ranges::find(found, none); missing != found.end()) {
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
