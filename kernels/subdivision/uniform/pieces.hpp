#pragma once

#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/uniform/evaluator.hpp>

namespace rill::subdivision {

/// Makes the bands of a uniform result, with their attributes. Its arguments must outlive it.
class Pieces {
 public:
  Pieces(const Surface& surface, const Points& control, const Attributes& attributes,
         const Lattice& lattice, bool limit);

  /// Sets the streams of a band's vertices, its triangles or both. The bands' vertices must be made
  /// in order.
  void make(const Band& band, bool with_vertices, bool with_triangles, StreamMesh& piece);

  Stream<Id> input_faces(const Band& band) const;

 private:
  using AnyEvaluator = std::variant<Evaluator<float>, Evaluator<double>>;

  AnyEvaluator make_evaluator(const Topology& topology, const Points& control, bool limit,
                              bool has_normals) const;
  void set_vertex_attributes(const Band& band, StreamMesh& piece);
  void set_face_attributes(const Band& band, StreamMesh& piece) const;

  const Surface* surface_;
  const Points* control_;
  const Attributes* attributes_;
  const Lattice* lattice_;
  AnyEvaluator of_positions_;
  std::vector<AnyEvaluator> of_fields_;
};

}  // namespace rill::subdivision
