#include <rill/kernels/subdivision/cage/creases.hpp>
#include <rill/kernels/subdivision/cage/precision.hpp>
#include <rill/kernels/subdivision/cage/surface.hpp>

#include <fmt/format.h>

namespace rill::subdivision {
namespace {

template <class Real>
Surface cleaned_surface(Geometry<Real> mesh, bool stitches) {
  Cleaned cleaned = clean(mesh, stitches);
  if (mesh.triangles.empty()) throw ArgumentError("no face has three different vertices");
  const Bounds bounds = bounds_of(mesh.positions);
  constexpr double farthest = 1e150;  // whose square is still a double
  if (bounds.reach() > farthest) {
    throw ArgumentError(
        fmt::format("a coordinate is {:g} from zero; the limit is {:g}", bounds.reach(), farthest));
  }
  Topology topology(std::move(mesh.triangles), std::move(cleaned.edges), mesh.positions.size());
  return {mesh.positions, std::move(topology), std::move(cleaned.origins), bounds, cleaned.changes};
}

void add_creases(Surface& surface, const Mesh& mesh, const Creases& creases) {
  if (!creases.angle && creases.edges.empty() && !creases.keep_boundary) return;
  Topology& topology = surface.topology;
  Stream<bool> is_crease = no_creases(topology);
  if (creases.angle) {
    flag_bent_edges(topology, in_double(surface.positions), *creases.angle, is_crease);
  }
  if (!creases.edges.empty()) {
    flag_listed_edges(topology, creases.edges, surface.input_vertices(mesh),
                      static_cast<std::int64_t>(mesh.vertex_count()), is_crease);
  }
  topology.sharpen(is_crease, creases.keep_boundary);
}

}  // namespace

Points Surface::control_for(const Refinement& refinement) const {
  if (float_suffices(refinement, bounds, origins.size())) return positions;
  return in_double(positions);
}

Stream<Id> Surface::input_vertices(const Mesh& mesh) const {
  return vertices_as_given(to_stream(mesh.triangles), origins);
}

Surface make_surface(const Mesh& mesh, const SubdivideOptions& options) {
  validate(options.creases);
  validate_lengths(mesh);
  if (mesh.triangles.empty()) throw ArgumentError("there are no faces to subdivide");
  Surface surface = std::visit(
      [&](const auto& positions) {
        return cleaned_surface(upload(positions, mesh.triangles), options.stitch);
      },
      mesh.positions);
  surface.input_triangles = std::ssize(mesh.triangles);
  add_creases(surface, mesh, options.creases);
  return surface;
}

}  // namespace rill::subdivision
