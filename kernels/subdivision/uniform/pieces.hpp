#pragma once

#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/uniform/evaluator.hpp>

namespace rill::subdivision {

/// Makes the bands of a uniform result as host meshes. Its arguments must outlive it.
class Pieces {
 public:
  /// Throws SizeError if the vertices cannot be numbered.
  Pieces(const Surface& surface, const Attributes& attributes, const Uniform& options);
  Pieces(const Pieces&) = delete;
  Pieces& operator=(const Pieces&) = delete;
  ~Pieces() = default;

  const Lattice& lattice() const { return lattice_; }
  MeshOutline outline() const;

  /// The bands' vertices must be made in order.
  Mesh make(const Band& band, bool with_vertices, bool with_triangles);

  Stream<Id> input_faces(const Band& band) const;

 private:
  using AnyEvaluator = std::variant<Evaluator<float>, Evaluator<double>>;

  AnyEvaluator make_evaluator(const Topology& topology, const Points& control, bool limit,
                              bool has_normals) const;
  void set_vertex_attributes(const Band& band, Mesh& piece);
  void set_face_attributes(const Band& band, Mesh& piece) const;

  const Surface* surface_;
  const Attributes* attributes_;
  Lattice lattice_;
  AnyEvaluator of_positions_;
  std::vector<AnyEvaluator> of_fields_;
};

}  // namespace rill::subdivision
