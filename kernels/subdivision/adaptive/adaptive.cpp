// The geometry is refined first, knowing nothing of attributes. They then follow from where each
// vertex lies in the cage.

#include <rill/kernels/subdivision/adaptive/adaptive.hpp>
#include <rill/kernels/subdivision/adaptive/limit.hpp>
#include <rill/kernels/subdivision/adaptive/refinement.hpp>
#include <rill/kernels/subdivision/adaptive/sites.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/kernels/subdivision/check.hpp>

namespace rill::subdivision {
namespace {

template <class Real>
void open_seams(const Topology& topology, const Seams& seams, AdaptiveMesh<Real>& refined) {
  auto& [positions, triangles] = refined.mesh;
  const Stream<Vec3<Real>> copies =
      picked(positions, split_at_seams(topology, seams, refined.faces, triangles, refined.sites));
  const std::int64_t before = positions.size();
  positions.resize(before + copies.size());
  copy_stream(copies, slice(positions, before, positions.size()));
}

template <class Real>
void drop_unused_vertices(AdaptiveMesh<Real>& refined) {
  auto& [positions, triangles] = refined.mesh;
  const auto used = skip_unused_vertices(triangles, positions.size());
  if (!used) return;
  positions = picked(positions, *used);
  if (!refined.sites.empty()) refined.sites = picked(refined.sites, *used);
}

void set_vertex_attributes(const Attributes& attributes, const Stream<Site>& sites, Mesh& mesh) {
  for (const Field& field : attributes.fields()) {
    const auto evaluate = [&](const auto& control) -> Points {
      return limit_points(*field.topology, control, sites);
    };
    Attributes::set_field(field, std::visit(evaluate, field.control), mesh);
  }
  attributes.set_at_sites(sites, mesh);
}

template <class Real>
Subdivision subdivide_in(const Surface& surface, const Stream<Vec3<Real>>& control,
                         const Attributes& attributes, const SubdivideOptions& options) {
  const Topology& topology = surface.topology;
  const MeshOutline& outline = attributes.outline();
  const bool needs_faces = options.input_faces || attributes.needs_faces();
  const bool locates = needs_faces || outline.has_normals || outline.has_texcoords ||
                       !outline.blank.vertex_attributes.empty();
  AdaptiveMesh<Real> refined = refine_adaptively<Real>(surface, options, locates);
  auto& [positions, triangles] = refined.mesh;
  if (options.check) {
    require_room_to_check(static_cast<double>(triangles.size()), 0);
    check_topology(topology.triangles, control.size(), triangles, positions.size());
  }
  if (attributes.seams().cut(topology)) open_seams(topology, attributes.seams(), refined);
  if (cracks_of(options) != Cracks::repair) drop_unused_vertices(refined);

  Subdivision result{{surface.cleaning, refined.depth, refined.stopped_short}, outline.blank, {}};
  Mesh& mesh = result.mesh;
  set_vertex_attributes(attributes, refined.sites, mesh);
  if (outline.has_normals)
    mesh.normals = limit_normals(topology, control, refined.sites).to_array();
  if (outline.has_texcoords) {
    mesh.texcoords =
        texcoords_at(topology, attributes.texcoords(), refined.faces, triangles, refined.sites)
            .to_array();
  }
  if (needs_faces) {
    Stream<Id> input_faces = input_faces_of(surface, refined.faces);
    attributes.set_of_faces(input_faces, mesh);
    if (options.input_faces) result.input_faces = std::move(input_faces).to_array();
  }
  mesh.positions = std::move(positions).to_array();
  mesh.triangles = std::move(triangles).to_array();
  return result;
}

}  // namespace

Subdivision subdivide_adaptively(const Surface& surface, const Attributes& attributes,
                                 const SubdivideOptions& options) {
  return std::visit(
      [&](const auto& control) { return subdivide_in(surface, control, attributes, options); },
      surface.positions);
}

}  // namespace rill::subdivision
