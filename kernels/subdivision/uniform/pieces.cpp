#include <rill/kernels/subdivision/uniform/pieces.hpp>

namespace rill::subdivision {

Pieces::Pieces(const Surface& surface, const Points& control, const Attributes& attributes,
               const Lattice& lattice, bool limit)
    : surface_(&surface),
      control_(&control),
      attributes_(&attributes),
      lattice_(&lattice),
      of_positions_(make_evaluator(surface.topology, control, limit, attributes.has_normals())) {
  for (const Field& field : attributes.fields()) {
    of_fields_.push_back(make_evaluator(*field.topology, field.control, limit, false));
  }
}

Pieces::AnyEvaluator Pieces::make_evaluator(const Topology& topology, const Points& control,
                                            bool limit, bool has_normals) const {
  return std::visit(
      [&]<class Real>(const View<const Vec3<Real>>&) -> AnyEvaluator {
        return Evaluator<Real>(topology, *lattice_, limit, has_normals);
      },
      control);
}

void Pieces::make(const Band& band, bool with_vertices, bool with_triangles, StreamMesh& piece) {
  std::visit(
      [&]<class Real>(const View<const Vec3<Real>>& control) {
        Stream<Vec3<Real>> points(with_vertices ? band.vertices.size() : 0);
        piece.normals = Stream<glm::vec3>(attributes_->has_normals() ? points.size() : 0);
        piece.triangles = Stream<Triangle>(with_triangles ? band.triangles.size() : 0);
        std::get<Evaluator<Real>>(of_positions_)
            .evaluate(control, band, {points, piece.normals, piece.triangles});
        piece.positions = std::move(points);
      },
      *control_);
  if (with_vertices) set_vertex_attributes(band, piece);
  if (with_triangles) set_face_attributes(band, piece);
}

Stream<Id> Pieces::input_faces(const Band& band) const {
  return input_faces_of(*surface_, lattice_->faces(band));
}

void Pieces::set_vertex_attributes(const Band& band, StreamMesh& piece) {
  auto evaluator = of_fields_.begin();
  for (const Field& field : attributes_->fields()) {
    const auto evaluate = [&]<class Real>(const View<const Vec3<Real>>& control) -> Points {
      Stream<Vec3<Real>> values(band.vertices.size());
      std::get<Evaluator<Real>>(*evaluator++).evaluate(control, band, {values});
      return values;
    };
    Attributes::set_field(field, std::visit(evaluate, field.control), piece);
  }
  for (const auto& [place, at_corners] : attributes_->linear()) {
    piece.vertex_attributes[place] = lattice_->interpolated(band, at_corners);
  }
  if (attributes_->has_labels()) attributes_->set_labels(lattice_->sites(band), piece);
}

void Pieces::set_face_attributes(const Band& band, StreamMesh& piece) const {
  if (attributes_->needs_faces()) attributes_->set_of_faces(input_faces(band), piece);
  if (!attributes_->texcoords().empty()) {
    piece.texcoords = lattice_->texcoords(band, attributes_->texcoords());
  }
}

}  // namespace rill::subdivision
