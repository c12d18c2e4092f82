#include <rill/kernels/subdivision/stream_mesh.hpp>

namespace rill {
namespace {

template <class... Values>
std::variant<Stream<Values>...> empty_stream(const std::variant<Array<Values>...>& like) {
  return std::visit(
      []<class T>(const Array<T>&) { return std::variant<Stream<Values>...>(Stream<T>()); }, like);
}

template <class... Values>
std::variant<Array<Values>...> download(std::variant<Stream<Values>...>& values) {
  return std::visit(
      [](auto& stream) { return std::variant<Array<Values>...>(std::move(stream).to_array()); },
      values);
}

}  // namespace

StreamMesh::StreamMesh(const MeshOutline& outline)
    : positions(empty_stream(outline.blank.positions)) {
  for (const Attribute& each : outline.blank.vertex_attributes) {
    vertex_attributes.push_back(empty_stream(each.values));
  }
  for (const Attribute& each : outline.blank.face_attributes) {
    face_attributes.push_back(empty_stream(each.values));
  }
}

Mesh StreamMesh::to_host(const MeshOutline& outline) && {
  Mesh mesh = outline.blank;
  mesh.positions = download(positions);
  mesh.triangles = std::move(triangles).to_array();
  mesh.normals = std::move(normals).to_array();
  mesh.texcoords = std::move(texcoords).to_array();
  for (std::size_t at = 0; at < vertex_attributes.size(); ++at) {
    mesh.vertex_attributes[at].values = download(vertex_attributes[at]);
  }
  for (std::size_t at = 0; at < face_attributes.size(); ++at) {
    mesh.face_attributes[at].values = download(face_attributes[at]);
  }
  return mesh;
}

}  // namespace rill
