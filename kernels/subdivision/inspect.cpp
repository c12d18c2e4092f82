#include <rill/kernels/subdivision/cage/clean.hpp>
#include <rill/kernels/subdivision/cage/stitch.hpp>
#include <rill/kernels/subdivision/cage/topology.hpp>
#include <rill/kernels/subdivision/inspect.hpp>

namespace rill {
namespace {

using namespace subdivision;

template <class Real>
Inspection inspect_streams(Geometry<Real> mesh) {
  const std::int64_t vertex_count = mesh.positions.size();
  Inspection found;
  found.bounds = bounds_of(mesh.positions);
  found.duplicate_positions =
      count_repeats(first_at_position(counting(vertex_count), mesh.positions));
  Stream<Origin> origins = given_origins(mesh.triangles.size());
  found.degenerate_triangles = drop_degenerate_triangles(mesh.triangles, origins);

  Topology topology(std::move(mesh.triangles), vertex_count);
  const EdgeDefects defects = count_defects(topology.edges, topology.triangles);
  found.edges = topology.edges.list.size();
  found.boundary_edges = defects.boundary;
  found.nonmanifold_edges = defects.nonmanifold;
  found.inconsistent_edges = defects.inconsistent;
  found.nonmanifold_vertices = topology.count_vertices(VertexKind::pinch);
  found.unused_vertices = topology.count_vertices(VertexKind::unused);
  found.duplicate_triangles = drop_duplicate_triangles(topology.triangles, origins, topology.edges);
  return found;
}

}  // namespace

Inspection inspect(const Mesh& mesh) {
  return std::visit(
      [&](const auto& positions) { return inspect_streams(upload(positions, mesh.triangles)); },
      mesh.positions);
}

}  // namespace rill
