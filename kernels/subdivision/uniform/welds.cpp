#include <rill/kernels/subdivision/uniform/welds.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL void mark_seam(Id edge, Id first_side, Id first_shared, Scatter<Id> is_seam) {
  if (first_shared != first_side) is_seam.atomic_store(edge, 0);
}

RILL_KERNEL void number_seam(Index edge, Push<Id> seams, Id& number) {
  if (number != none) number = static_cast<Id>(seams.push(static_cast<Id>(edge.x)));
}

template <class Real>
RILL_KERNEL void weld_side(Index at, Tile<8> tile, const Numbering& numbering, Range vertices,
                           Id first_face, bool keeps, Table<Triangle> triangles,
                           Table<Id> side_edges, Table<Id> first_sides, Table<Id> seam_of_edge,
                           Scatter<Vec3<Real>> kept, Scatter<Vec3<Real>> points) {
  const Id side = 3 * first_face + static_cast<Id>(at.x);
  const Id seam = seam_of_edge[side_edges[side]];
  if (seam == none || numbering.first_sides[side] != side) return;
  if (keeps != (first_sides[side] == side)) return;

  const bool runs_back = vertex_at(triangles, side) != vertex_at(triangles, first_sides[side]);
  const Side own = numbering.side(side);
  const int count = numbering.steps() - 1;
  for (const int turn : tile.each(count)) {
    const Id vertex = own[runs_back ? count - turn : turn + 1].vertex;
    if (!vertices.has(vertex)) continue;
    const std::int64_t place = std::int64_t{seam} * count + turn;
    if (keeps) {
      kept.store(place, points.load(vertex - vertices.begin));
    } else {
      points.store(vertex - vertices.begin, kept.load(place));
    }
  }
}

}  // namespace

template <class Real>
Welds<Real>::Welds(const Topology& topology, const Lattice& lattice)
    : topology_(&topology), lattice_(&lattice) {
  if (lattice.seams().edge_count == topology.edges.list.size()) return;
  seam_of_edge_.resize(topology.edges.list.size());
  fill(seam_of_edge_, none);
  run<mark_seam>(topology.edges.of_side, topology.edges.first_sides, lattice.seams().first_sides,
                 seam_of_edge_);
  Stream<Id> seams;
  run<number_seam>(seams, seam_of_edge_);
  kept_.resize(seams.size() * (lattice.numbering().steps() - 1));
}

template <class Real>
void Welds<Real>::weld(const Band& band, const View<Vec3<Real>>& points) {
  if (kept_.empty()) return;
  const std::int64_t first_face = band.rows.begin >> lattice_->levels();
  const std::int64_t last_face = (band.rows.end - 1) >> lattice_->levels();
  for (const bool keeps : {true, false}) {
    run<weld_side<Real>>(over(3 * (last_face - first_face + 1)), lattice_->numbering(),
                         band.vertices, static_cast<Id>(first_face), keeps, topology_->triangles,
                         topology_->edges.of_side, topology_->edges.first_sides, seam_of_edge_,
                         kept_, points);
  }
}

template class Welds<float>;
template class Welds<double>;

}  // namespace rill::subdivision
