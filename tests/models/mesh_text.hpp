#pragma once

#include "support/files.hpp"

#include <rill/models/mesh_file.hpp>
#include <rill/runtime/error.hpp>

#include <doctest/doctest.h>

#include <string>
#include <vector>

// For tests that spell out the bytes of a file.

namespace rill::test {

using Lines = std::vector<std::string>;

/// The data starts on line 10, and the faces on line 14.
inline const std::string tetrahedron_text =
    "ply\nformat ascii 1.0\n"
    "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
    "0 0 0\n1.5 0 0\n0 -0.25 0\n0 0 100\n"
    "3 0 1 2\n3 0 3 1\n3 1 3 2\n3 2 3 0\n";

inline Mesh tetrahedron_mesh() {
  return {Array<glm::vec3>{{0, 0, 0}, {1.5, 0, 0}, {0, -0.25, 0}, {0, 0, 100}},
          {{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {2, 3, 0}}};
}

inline Mesh geometry_of(const Mesh& mesh) { return {mesh.positions, mesh.triangles}; }

/// As a PLY header spells it.
inline std::string keyword_of(MeshFormat format) {
  if (format == MeshFormat::ply_ascii) return "ascii";
  return format == MeshFormat::ply ? "binary_little_endian" : "binary_big_endian";
}

/// `text` with every `from` changed to `to`. There must be one.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.contains(from));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

inline MeshFile read_mesh_bytes(std::string_view bytes, std::string_view name = "in.ply") {
  const TemporaryFolder folder;
  return read_mesh(folder.write(name, bytes));
}

/// The message with which a file is refused, less the path that must start it.
inline std::string refusal_of_file(const std::filesystem::path& path) {
  try {
    read_mesh(path);
  } catch (const FileError& error) {
    const std::string message = error.what();
    REQUIRE(message.starts_with(path.string() + ": "));
    return message.substr(path.string().size() + 2);
  }
  return "accepted";
}

inline std::string refusal_of(std::string_view bytes, std::string_view name = "in.ply") {
  const TemporaryFolder folder;
  return refusal_of_file(folder.write(name, bytes));
}

struct Damage {
  std::string from;
  std::string to;
  std::string message;
};

inline void check_refusals(const std::string& file, std::initializer_list<Damage> damages,
                           std::string_view name = "in.ply") {
  for (const auto& [from, to, message] : damages)
    CHECK(refusal_of(replaced(file, from, to), name) == message);
}

inline std::string written(const Mesh& mesh, MeshFormat format) {
  const TemporaryFolder folder;
  write_mesh(folder / "out", mesh, format);
  return read_bytes(folder / "out");
}

/// The tetrahedron with all that a mesh can have.
inline Mesh dressed_mesh() {
  using Bytes = Array<std::uint8_t>;
  Mesh mesh = tetrahedron_mesh();
  mesh.normals = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, -1, 0}};
  mesh.texcoords = Array<Texcoords>(4);
  for (int at = 0; at < 12; ++at) mesh.texcoords[at / 3][at % 3] = {at / 16.0, 1 - at / 32.0};
  mesh.vertex_attributes = {{"red", Bytes{255, 0, 0, 51}},
                            {"green", Bytes{0, 255, 0, 102}},
                            {"blue", Bytes{0, 0, 255, 153}},
                            {"s", Array<float>{0, 0.25, 0.5, 1}},
                            {"t", Array<float>{1, 0.75, 0.125, 0}}};
  mesh.face_attributes = {{"material", Array<std::int32_t>{0, 0, 1, 0}, {"old oak", "steel"}}};
  mesh.annotations = {{"a b.png"}, {"a b.mtl"}, {"a test", ""}};
  return mesh;
}

}  // namespace rill::test
