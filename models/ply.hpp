#pragma once

#include <rill/models/mesh.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace rill {

enum class PlyFormat : std::uint8_t { ascii, binary_little_endian, binary_big_endian };

/// As a PLY header spells it.
std::string_view format_name(PlyFormat format);

/// A mesh, and what else its file holds. Names and comments are the file's own bytes.
struct PlyFile {
  struct Property {
    std::string name;
    std::string type;  ///< "float", "list uchar int"
    bool in_mesh;      ///< whether `mesh` holds its values
  };

  struct Element {
    std::string name;
    std::int64_t count;
    std::vector<Property> properties;
  };

  Mesh mesh;
  PlyFormat format{};
  std::vector<Element> elements;
  std::vector<std::string> comments;
  /// Oddities that were read past, such as faces of fewer than three corners: a line each.
  std::vector<std::string> notes;
};

/// Reads any PLY file, cutting polygons and strips into triangles. Positions are finite and indices
/// in range; the mesh is otherwise as the file has it. Throws FileError with the place and cause.
PlyFile read_ply(const std::filesystem::path& path);

/// Replaces `path` only once the whole file is written. Throws FileError.
void write_ply(const std::filesystem::path& path, const Mesh& mesh,
               PlyFormat format = PlyFormat::binary_little_endian);

}  // namespace rill
