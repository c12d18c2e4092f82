#include <rill/kernels/subdivision/uniform/pieces.hpp>

namespace rill::subdivision {

Pieces::Pieces(const Surface& surface, const Attributes& attributes, const Uniform& options)
    : surface_(&surface),
      attributes_(&attributes),
      lattice_(attributes.seams(), options.levels),
      of_positions_(make_evaluator(surface.topology, surface.positions, options.limit,
                                   attributes.outline().has_normals)) {
  for (const Field& field : attributes.fields()) {
    of_fields_.push_back(make_evaluator(*field.topology, field.control, options.limit, false));
  }
}

Pieces::AnyEvaluator Pieces::make_evaluator(const Topology& topology, const Points& control,
                                            bool limit, bool has_normals) const {
  return std::visit(
      [&]<class Real>(const Stream<Vec3<Real>>&) -> AnyEvaluator {
        return Evaluator<Real>(topology, lattice_, limit, has_normals);
      },
      control);
}

MeshOutline Pieces::outline() const {
  MeshOutline outline = attributes_->outline();
  outline.vertices = lattice_.whole().vertices.size();
  outline.triangles = lattice_.whole().triangles.size();
  return outline;
}

Mesh Pieces::make(const Band& band, bool with_vertices, bool with_triangles) {
  Mesh piece = attributes_->outline().blank;
  std::visit(
      [&]<class Real>(const Stream<Vec3<Real>>& control) {
        Stream<Vec3<Real>> points(with_vertices ? band.vertices.size() : 0);
        Stream<glm::vec3> normals(attributes_->outline().has_normals ? points.size() : 0);
        Stream<Triangle> triangles(with_triangles ? band.triangles.size() : 0);
        std::get<Evaluator<Real>>(of_positions_)
            .evaluate(control, band, {points, normals, triangles});
        piece.positions = std::move(points).to_array();
        piece.normals = std::move(normals).to_array();
        piece.triangles = std::move(triangles).to_array();
      },
      surface_->positions);
  if (with_vertices) set_vertex_attributes(band, piece);
  if (with_triangles) set_face_attributes(band, piece);
  return piece;
}

Stream<Id> Pieces::input_faces(const Band& band) const {
  return input_faces_of(*surface_, lattice_.faces(band));
}

void Pieces::set_vertex_attributes(const Band& band, Mesh& piece) {
  auto evaluator = of_fields_.begin();
  for (const Field& field : attributes_->fields()) {
    const auto evaluate = [&]<class Real>(const Stream<Vec3<Real>>& control) -> Points {
      Stream<Vec3<Real>> values(band.vertices.size());
      std::get<Evaluator<Real>>(*evaluator++).evaluate(control, band, {values});
      return values;
    };
    Attributes::set_field(field, std::visit(evaluate, field.control), piece);
  }
  if (attributes_->needs_sites()) attributes_->set_at_sites(lattice_.sites(band), piece);
}

void Pieces::set_face_attributes(const Band& band, Mesh& piece) const {
  if (attributes_->needs_faces()) attributes_->set_of_faces(input_faces(band), piece);
  if (attributes_->outline().has_texcoords) {
    piece.texcoords = lattice_.texcoords(band, attributes_->texcoords()).to_array();
  }
}

}  // namespace rill::subdivision
