#pragma once

#include <rill/models/attribute.hpp>
#include <rill/runtime/vector.hpp>

namespace rill {

/// Three vertex numbers, anticlockwise when seen from outside.
using Triangle = glm::uvec3;

/// The texture coordinates at a triangle's corners.
using Texcoords = std::array<glm::vec2, 3>;

/// The text that goes with a mesh, in its file's own bytes.
struct Annotations {
  std::vector<std::string> texture_files;   ///< PLY's TextureFile comments
  std::vector<std::string> material_files;  ///< OBJ's mtllib lines
  std::vector<std::string> comments;        ///< the others

  bool operator==(const Annotations&) const = default;
};

/// An indexed triangle mesh on the host, in single or double precision.
struct Mesh {
  std::variant<Array<glm::vec3>, Array<glm::dvec3>> positions;
  Array<Triangle> triangles;
  Array<glm::vec3> normals = {};    ///< one for each vertex, or none
  Array<Texcoords> texcoords = {};  ///< one for each triangle, or none
  std::vector<Attribute> vertex_attributes = {};
  std::vector<Attribute> face_attributes = {};
  Annotations annotations = {};

  std::size_t vertex_count() const {
    return std::visit([](const auto& array) { return array.size(); }, positions);
  }

  bool is_double() const { return std::holds_alternative<Array<glm::dvec3>>(positions); }

  /// A vertex in either precision. Loops that must be fast visit `positions` instead.
  glm::dvec3 position(std::size_t vertex) const {
    return std::visit([&](const auto& array) { return glm::dvec3(array[vertex]); }, positions);
  }

  bool operator==(const Mesh&) const = default;
};

/// Throws ArgumentError unless the normals, texcoords and attributes have the right lengths.
void validate_lengths(const Mesh& mesh);

/// All that can be said of a mesh without its values.
struct MeshOutline {
  Mesh blank;  ///< with no vertex or triangle, but the precision, attributes and annotations
  std::int64_t vertices = 0, triangles = 0;
  bool has_normals = false, has_texcoords = false;

  /// What the arrays of such a mesh take.
  double bytes() const;
};

MeshOutline outline_of(const Mesh& mesh);

}  // namespace rill
