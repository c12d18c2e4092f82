#pragma once

#include <rill/models/mesh.hpp>
#include <rill/streams/stream.hpp>

namespace rill {

namespace detail {

template <class... Values>
std::variant<Stream<Values>...> streams_for(const std::variant<Array<Values>...>&);

}  // namespace detail

/// An attribute's values, in any of the types that those can have.
using StreamValues = decltype(detail::streams_for(Attribute::Values()));

/// A Mesh's arrays in a context's memory. A MeshOutline has its names.
struct StreamMesh {
  std::variant<Stream<glm::vec3>, Stream<glm::dvec3>> positions;
  Stream<Triangle> triangles;
  Stream<glm::vec3> normals;
  Stream<Texcoords> texcoords;
  std::vector<StreamValues> vertex_attributes, face_attributes;

  /// With empty streams of the outline's types, in the current context.
  explicit StreamMesh(const MeshOutline& outline);

  /// Moves the values to the host. On the CPU nothing is copied.
  Mesh to_host(const MeshOutline& outline) &&;
};

}  // namespace rill
