#pragma once

#include <rill/kernels/subdivision/attributes/columns.hpp>
#include <rill/kernels/subdivision/attributes/seams.hpp>

#include <memory>

namespace rill::subdivision {

/// Up to three vertex attributes of one type that follow Loop's weights, as the coordinates of
/// points.
struct Field {
  const Topology* topology;  ///< the surface's, cut where the attributes jump
  Points control;
  std::vector<std::size_t> attributes;
};

/// A vertex attribute that is linear within each face.
struct LinearAttribute {
  std::size_t place;
  Points at_corners;  ///< one for each face
};

/// Whether a face attribute is part of a normal, which would be wrong for the face's children.
bool is_face_normal(const Attribute& attribute);

/// A mesh's attributes in the current context. The setters fill those of a result, or of a
/// piece of one. The surface must outlive it.
class Attributes {
 public:
  Attributes(const Mesh& mesh, const Surface& surface, const SubdivideOptions& options);

  /// That of a result with those counts, made from those control points.
  MeshOutline outline(const Points& control, std::int64_t vertices, std::int64_t triangles) const;
  bool has_normals() const { return outline_.has_normals; }
  const Seams& seams() const { return seams_; }
  const std::vector<Field>& fields() const { return fields_; }
  const std::vector<LinearAttribute>& linear() const { return linear_; }
  /// One for each face of the surface, or none.
  const Stream<Texcoords>& texcoords() const { return texcoords_; }

  bool has_vertex_attributes() const { return !outline_.blank.vertex_attributes.empty(); }
  bool has_labels() const { return !labels_.empty(); }
  bool needs_faces() const { return !of_faces_.empty(); }

  static void set_field(const Field& field, const Points& values, StreamMesh& result);
  void set_labels(const Stream<Site>& sites, StreamMesh& result) const;
  /// `input_faces` has one for each of the result's triangles.
  void set_of_faces(const Stream<Id>& input_faces, StreamMesh& result) const;

 private:
  /// An attribute's place in the result, and its values in the input.
  struct Column {
    std::size_t place;
    Stream<std::byte> bytes;
  };

  /// Returns the classes of the corners, or none if no attribute jumps across a stitch.
  Stream<Id> add_vertex_attributes(const Mesh& mesh, bool keeps_boundary);
  void add_linear(const Attribute& attribute, std::size_t place);
  void add_fields(const Mesh& mesh, const std::vector<std::size_t>& places,
                  const Topology& topology);

  const Surface* surface_;
  MeshOutline outline_;
  Seams seams_;
  Stream<Id> input_vertices_;  // at each corner
  std::unique_ptr<Topology> cut_topology_;
  std::vector<Field> fields_;
  std::vector<LinearAttribute> linear_;
  std::vector<Column> labels_, of_faces_;
  Stream<Texcoords> texcoords_;
};

}  // namespace rill::subdivision
