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
  const Stream<Vec3<Real>> copies = picked(
      positions, split_at_seams(topology, seams, refined.lineage.faces, triangles, refined.sites));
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

void set_vertex_attributes(const Attributes& attributes, const Stream<Site>& sites,
                           StreamMesh& mesh) {
  for (const Field& field : attributes.fields()) {
    const auto evaluate = [&](const auto& control) -> Points {
      return limit_points(*field.topology, control, sites);
    };
    Attributes::set_field(field, std::visit(evaluate, field.control), mesh);
  }
  for (const auto& [place, at_corners] : attributes.linear()) {
    mesh.vertex_attributes[place] = interpolated(at_corners, sites);
  }
  attributes.set_labels(sites, mesh);
}

template <class Real>
StreamSubdivision subdivide_in(const View<const Vec3<Real>>& control, const Surface& surface,
                               const Attributes& attributes, const Refinement& refinement,
                               const SubdivideOptions& options) {
  const Topology& topology = surface.topology;
  const bool needs_faces = options.input_faces || attributes.needs_faces();
  const bool has_texcoords = !attributes.texcoords().empty();
  const bool locates = needs_faces || has_texcoords || options.marks || attributes.has_normals() ||
                       attributes.has_vertex_attributes();
  AdaptiveMesh<Real> refined = refine_adaptively(surface, control, refinement, locates);
  auto& [positions, triangles] = refined.mesh;
  if (options.check) {
    require_room_to_check(static_cast<double>(triangles.size()), 0);
    check_topology(topology.triangles, control.size(), triangles, positions.size());
  }
  if (attributes.seams().cut(topology)) open_seams(topology, attributes.seams(), refined);
  if (cracks_of(refinement) != Cracks::repair) drop_unused_vertices(refined);

  const MeshOutline outline = attributes.outline(control, positions.size(), triangles.size());
  StreamSubdivision result{{outline, surface.cleaning, refined.depth, refined.stopped_short},
                           StreamMesh(outline)};
  StreamMesh& mesh = result.mesh;
  const Stream<Id>& faces = refined.lineage.faces;
  set_vertex_attributes(attributes, refined.sites, mesh);
  if (attributes.has_normals()) mesh.normals = limit_normals(topology, control, refined.sites);
  if (has_texcoords) {
    mesh.texcoords =
        texcoords_at(topology, attributes.texcoords(), faces, triangles, refined.sites);
  }
  if (needs_faces) {
    Stream<Id> input_faces = input_faces_of(surface, faces);
    attributes.set_of_faces(input_faces, mesh);
    if (options.input_faces) result.input_faces = std::move(input_faces);
  }
  if (options.marks) result.marks = std::move(refined.lineage.marks);
  mesh.positions = std::move(positions);
  mesh.triangles = std::move(triangles);
  return result;
}

}  // namespace

StreamSubdivision subdivide_adaptively(const Surface& surface, const Attributes& attributes,
                                       const Refinement& refinement,
                                       const SubdivideOptions& options) {
  return std::visit(
      [&](const auto& control) {
        return subdivide_in(control, surface, attributes, refinement, options);
      },
      surface.control_for(refinement));
}

}  // namespace rill::subdivision
