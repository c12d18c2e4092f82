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
  REQUIRE(text.find(from) != std::string::npos);
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

inline MeshFile read_mesh_bytes(std::string_view bytes) {
  const TemporaryFolder folder;
  return read_mesh(folder.write("in.ply", bytes));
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

inline std::string refusal_of(std::string_view bytes) {
  const TemporaryFolder folder;
  return refusal_of_file(folder.write("in.ply", bytes));
}

}  // namespace rill::test
