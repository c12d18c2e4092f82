#include <rill/kernels/subdivision/cage/stitch.hpp>
#include <rill/streams/reduce.hpp>

#include <cstring>

// A seam is a group of boundary edges that lie in the same place. It goes by its first edge.

namespace rill::subdivision {
namespace {

template <class Real>
RILL_KERNEL void position_word(Id vertex, Table<Vec3<Real>> positions, int word,
                               std::uint32_t& bits) {
  const Vec3<Real> position = positions[vertex] + Vec3<Real>(0);  // -0 becomes 0
  memcpy(&bits, reinterpret_cast<const char*>(&position) + word * sizeof(bits), sizeof(bits));
}

RILL_KERNEL void collect_boundary(const Edge& edge, Push<Id> sides, Push<Id> ends) {
  if (!edge.is_boundary()) return;
  sides.push(edge.first_side);
  ends.push(edge.low);
  ends.push(edge.high);
}

struct Ends {
  Id first, second;
  bool coincide;  ///< as round the pole of a sphere made from a grid
};

/// Also puts the edge's vertices in the order of their places, so that those of a seam match up.
RILL_KERNEL void key_boundary(Index at, Table<Id> ends, Table<Id> places, Key& key,
                              Ends& vertices) {
  const auto first = static_cast<Id>(2 * at.x);
  const Id low = places[first] <= places[first + 1] ? first : first + 1;
  const Id high = low ^ 1;
  vertices = {ends[low], ends[high], places[low] == places[high]};
  key = {places[low], places[high]};
}

RILL_KERNEL void count_member(Id seam, Scatter<Id> sizes) { sizes.atomic_add(seam, 1); }

RILL_KERNEL void choose_pair(Id size, Id& is_chosen) { is_chosen = size == 2 ? 1 : 0; }

RILL_KERNEL void choose_open(Id seam, Id side, Table<Id> side_edges, Table<Edge> edges,
                             Scatter<Id> is_chosen) {
  if (edges[side_edges[side]].is_boundary()) is_chosen.atomic_store(seam, 1);
}

RILL_KERNEL void link_ends(Index at, Id seam, Table<Id> is_chosen, Table<Ends> vertices,
                           Push<glm::uvec2> links) {
  if (seam == at.x || is_chosen[seam] == 0) return;
  const Ends own = vertices[at.x];
  links.push({own.first, vertices[seam].first});
  links.push({own.second, vertices[seam].second});
  if (own.coincide) links.push({own.first, own.second});
}

}  // namespace

template <class Real>
Stream<Id> first_at_position(const Stream<Id>& vertices, const Stream<Vec3<Real>>& positions) {
  // Each 32 bits of the position split the groups found so far.
  Stream<Id> groups(vertices.size());
  fill(groups, 0);
  Stream<std::uint32_t> words(vertices.size());
  for (int word = 0; word < int{sizeof(Vec3<Real>) / sizeof(std::uint32_t)}; ++word) {
    run<position_word<Real>>(vertices, positions, word, words);
    groups = split_groups(groups, word == 0 ? 1 : vertices.size(), words);
  }
  return groups;
}

template <class Real>
std::int64_t stitch(Geometry<Real>& mesh, const Edges& edges) {
  Stream<Id> sides;
  Stream<Id> ends;
  run<collect_boundary>(edges.list, sides, ends);
  Stream<Key> keys(sides.size());
  Stream<Ends> vertices(sides.size());
  run<key_boundary>(ends, first_at_position(ends, mesh.positions), keys, vertices);
  const Stream<Id> seams = first_equal(keys, ends.size());

  Stream<Id> is_chosen(seams.size());
  fill(is_chosen, 0);
  run<count_member>(seams, is_chosen);
  const Id largest_seam = reduce(is_chosen, Max{}, 0);
  if (largest_seam < 2) return 0;

  Stream<glm::uvec2> links;
  Stream<Id> survivors;
  const auto join_chosen = [&] {
    run<link_ends>(seams, is_chosen, vertices, append(links));
    survivors = connected_components(mesh.positions.size(), links);
    renumber(mesh.triangles, survivors);
  };
  run<choose_pair>(is_chosen, is_chosen);
  join_chosen();
  if (largest_seam > 2) {
    const Edges joined = find_edges(mesh.triangles, mesh.positions.size());
    run<choose_open>(seams, sides, joined.of_side, joined.list, is_chosen);
    join_chosen();
  }
  return count_repeats(survivors);
}

template Stream<Id> first_at_position(const Stream<Id>&, const Stream<glm::vec3>&);
template Stream<Id> first_at_position(const Stream<Id>&, const Stream<glm::dvec3>&);
template std::int64_t stitch(Geometry<float>&, const Edges&);
template std::int64_t stitch(Geometry<double>&, const Edges&);

}  // namespace rill::subdivision
