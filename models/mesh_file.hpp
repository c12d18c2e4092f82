#pragma once

#include <rill/models/mesh.hpp>

#include <filesystem>
#include <functional>
#include <memory>

namespace rill {

enum class MeshFormat : std::uint8_t {
  ply,
  ply_big_endian,
  ply_ascii,
  obj,
  stl,
  stl_ascii,
  off,
  brook_text,  ///< what BrookGPU's subdivision prints; it is only written
};

/// "binary PLY", "ASCII STL".
std::string_view format_name(MeshFormat format);

/// The format that a name's ending asks for, in any letter case, and PLY if it asks for none.
/// Throws ArgumentError for the ending of a format that cannot be written.
MeshFormat output_format(const std::filesystem::path& path, bool prefers_ascii = false);

struct MeshFile {
  Mesh mesh;
  MeshFormat format{};
  /// What the file holds and `mesh` does not, such as "element edge": a printable phrase each.
  std::vector<std::string> not_read;
  /// Oddities that were read past, such as faces of fewer than three corners: a line each.
  std::vector<std::string> notes;
};

/// Reads a PLY, OBJ, STL or OFF file, cutting polygons and strips into triangles. Positions are
/// finite and indices in range; the mesh is otherwise as the file has it. Throws FileError with the
/// place and cause.
MeshFile read_mesh(const std::filesystem::path& path);

/// What of a mesh a format has no place for: a printable phrase each.
std::vector<std::string> not_written(const MeshOutline& outline, MeshFormat format);

/// Is told what share of a job is done, from 0 to 1. It may throw, to stop the job.
using Progress = std::function<void(double)>;

/// Writes a mesh in pieces: all of its vertices, then all of its triangles. The bytes do not depend
/// on how it is cut up, and `path` is replaced only by `commit`. Every member throws FileError.
class MeshWriter {
 public:
  /// Throws SizeError, with the size, if the mesh cannot fit the format, the disk or memory.
  MeshWriter(const std::filesystem::path& path, const MeshOutline& outline, MeshFormat format,
             Progress progress = nullptr);
  MeshWriter(const MeshWriter&) = delete;
  MeshWriter& operator=(const MeshWriter&) = delete;
  ~MeshWriter();

  /// Takes the piece's positions, normals and vertex attributes.
  void write_vertices(const Mesh& piece);
  /// Takes its triangles, which number the vertices of the whole, texcoords and face attributes.
  void write_triangles(const Mesh& piece);
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Replaces `path` only once the whole file is written. Throws as a MeshWriter does.
void write_mesh(const std::filesystem::path& path, const Mesh& mesh, MeshFormat format,
                const Progress& progress = nullptr);

inline void write_mesh(const std::filesystem::path& path, const Mesh& mesh) {
  write_mesh(path, mesh, output_format(path));
}

}  // namespace rill
