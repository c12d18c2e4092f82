#include <rill/kernels/subdivision/adaptive/sites.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/kernels/subdivision/options.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

static_assert(Site::levels >= Adaptive::deepest_level);

RILL_KERNEL void list_nodes(Index candidate, Verdict verdict, Push<Id> nodes) {
  if (splits(verdict) && verdict != quad_verdict) nodes.push(static_cast<Id>(candidate.x));
}

/// A vertex's maker is 4 times a candidate that split, plus the side that it is the midpoint of.
RILL_KERNEL void find_maker(Index candidate, Verdict verdict, const Candidates& candidates,
                            const Slots& slots, Scatter<std::int64_t> makers) {
  if (!splits(verdict)) return;
  const glm::uvec3 middles = slots[candidates.face(candidate.x).piece.slots];
  RILL_UNROLL
  for (int side = 0; side < 3; ++side) makers.atomic_min(middles[side], 4 * candidate.x + side);
}

RILL_KERNEL void locate_corner(Id corner, Site& site) { site = Site::at_corner(corner); }

RILL_KERNEL void locate_midpoint(std::int64_t maker, const Candidates& candidates,
                                 Table<Id> node_candidates, Table<Id> first_sides,
                                 Table<Triangle> triangles, Site& site) {
  int steps = 2;
  Cell cell = from_corner(steps, static_cast<int>(maker % 4), 1, 0);
  std::int64_t candidate = maker / 4;
  for (; !candidates.is_root(candidate); steps *= 2) {
    cell = in_whole(candidates.quarter(candidate), steps, cell);
    candidate = node_candidates[candidates.parent(candidate)];
  }
  site = Site{candidates.roots[candidate].input, cell * (Site::steps / steps)}.in_first_face(
      first_sides, triangles);
}

/// The faces share a vertex of the result if they share the same corner or edge of the cage.
struct Sharing {
  Table<Triangle> triangles;
  Table<Id> first_sides;

  RILL_KERNEL Id part_at(const Site& site) const {
    return site.corner() != none ? vertex_at(triangles, site.corner()) : first_sides[site.side()];
  }
};

RILL_KERNEL void find_copies(Index at, Triangle triangle, Id face, Table<Site> sites, Sharing whole,
                             Sharing cut, Push<Key> keys, Push<std::int64_t> corners) {
  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    if (sites[triangle[c]].face == face) continue;
    const Site site = sites[triangle[c]].in_face(face, whole.triangles);
    if (cut.part_at(site) == whole.part_at(site)) continue;
    keys.push({triangle[c], cut.part_at(site)});
    corners.push(3 * at.x + c);
  }
}

RILL_KERNEL void make_copy(Index at, Id first, std::int64_t corner, Table<Id> vertices,
                           Table<Id> faces, Table<Site> sites, Table<Triangle> cage,
                           Push<Id> originals, Push<Site> more_sites, Id& copy) {
  if (first != at.x) return;
  originals.push(vertices[corner]);
  copy = static_cast<Id>(more_sites.push(sites[vertices[corner]].in_face(faces[corner / 3], cage)));
}

RILL_KERNEL void use_copy(Id first, std::int64_t corner, Table<Id> copies, Scatter<Id> vertices) {
  vertices.store(corner, copies[first]);
}

template <class Real>
RILL_KERNEL void interpolate(Site site, Table<Vec3<Real>> at_corners, Real& value) {
  value = site.blend(at_corners[site.face]);
}

RILL_KERNEL void corner_at(Site site, Id& corner) { corner = site.corner(); }

RILL_KERNEL void texcoords_at_sites(Triangle triangle, Id face, Table<Site> sites,
                                    Table<Triangle> cage, Table<Texcoords> of_faces,
                                    Texcoords& texcoords) {
  const auto site = [&](Id vertex) { return sites[vertex].in_face(face, cage); };
  texcoords =
      blend_texcoords(of_faces[face], {site(triangle.x), site(triangle.y), site(triangle.z)});
}

}  // namespace

Stream<Site> locate_vertices(const Hierarchy& hierarchy, const Topology& topology,
                             std::int64_t vertex_count) {
  Stream<Id> node_candidates;
  run<list_nodes>(hierarchy.verdicts, node_candidates);
  Stream<std::int64_t> makers(vertex_count);
  fill(makers, INT64_MAX);
  run<find_maker>(hierarchy.verdicts, hierarchy.candidates(), hierarchy.slots(), makers);

  Stream<Site> sites(vertex_count);
  const std::int64_t first_new = topology.fans.size();
  run<locate_corner>(no_seams(topology).first_corners(), slice(sites, 0, first_new));
  run<locate_midpoint>(slice(makers, first_new, vertex_count), hierarchy.candidates(),
                       node_candidates, topology.edges.first_sides, topology.triangles,
                       slice(sites, first_new, vertex_count));
  return sites;
}

Stream<Id> split_at_seams(const Topology& topology, const Seams& seams, const Stream<Id>& faces,
                          Stream<Triangle>& triangles, Stream<Site>& sites) {
  Stream<Key> keys;
  Stream<std::int64_t> corners;
  run<find_copies>(triangles, faces, sites, Sharing{topology.triangles, topology.edges.first_sides},
                   Sharing{seams.vertices.triangles, seams.first_sides}, keys, corners);
  const Stream<Id> firsts = first_equal(keys, sites.size());
  Stream<Id> originals;
  Stream<Id> copies(firsts.size());
  run<make_copy>(firsts, corners, viewed_as<const Id>(triangles), faces, sites, topology.triangles,
                 originals, append(sites), copies);
  run<use_copy>(firsts, corners, copies, viewed_as<Id>(triangles));
  return originals;
}

StreamValues interpolated(const Points& at_corners, const Stream<Site>& sites) {
  return std::visit(
      [&]<class Real>(const View<const Vec3<Real>>& given) -> StreamValues {
        Stream<Real> values(sites.size());
        run<interpolate<Real>>(sites, given, values);
        return values;
      },
      at_corners);
}

Stream<Id> corners_at(const Stream<Site>& sites) {
  Stream<Id> corners(sites.size());
  run<corner_at>(sites, corners);
  return corners;
}

Stream<Texcoords> texcoords_at(const Topology& topology, const Stream<Texcoords>& of_faces,
                               const Stream<Id>& faces, const Stream<Triangle>& triangles,
                               const Stream<Site>& sites) {
  Stream<Texcoords> texcoords(triangles.size());
  run<texcoords_at_sites>(triangles, faces, sites, topology.triangles, of_faces, texcoords);
  return texcoords;
}

}  // namespace rill::subdivision
