#pragma once

#include <rill/models/mesh_file.hpp>

namespace rill::formats {

/// How to turn the vertices or the triangles of one piece into bytes.
struct Records {
  std::size_t most_bytes = 0;  ///< of one record; 0 if the format has none for these
  /// Puts records [begin, end) of the piece at `out`, and returns their end. Runs on many threads.
  std::function<char*(char* out, std::int64_t begin, std::int64_t end)> put = nullptr;
};

/// The bytes that a vertex and a triangle take in a file: exactly in binary, at least in text.
struct RecordSizes {
  std::size_t vertex = 0, triangle = 0;
};

/// One format's way to write one mesh. The outline outlives it, and a piece outlives its Records.
/// Pieces are not empty, match the outline and come in order.
class Encoder {
 public:
  virtual ~Encoder() = default;

  virtual std::vector<std::string> not_written() const = 0;
  virtual RecordSizes sizes() const = 0;

  /// Takes any memory that it needs. Throws SizeError for a mesh that it cannot hold.
  virtual void prepare() {}

  virtual std::string header() const = 0;
  /// `first` is the number in the whole mesh of the piece's first vertex, or triangle.
  virtual Records vertices(const Mesh& piece, std::int64_t first) = 0;
  virtual Records triangles(const Mesh& piece, std::int64_t first) = 0;
  virtual std::string footer() const { return ""; }
};

std::unique_ptr<Encoder> ply_encoder(const MeshOutline& outline, MeshFormat format);
std::unique_ptr<Encoder> obj_encoder(const MeshOutline& outline);
std::unique_ptr<Encoder> off_encoder(const MeshOutline& outline);
std::unique_ptr<Encoder> soup_encoder(const MeshOutline& outline, MeshFormat format);

/// What of a mesh a format has a place for.
struct Kept {
  bool normals = false, texcoords = false, labels = false;
  bool texture_files = false, material_files = false, comments = false;
  std::vector<std::size_t> vertex_attributes = {}, face_attributes = {};
};

/// Names all the rest.
std::vector<std::string> all_but(const Kept& kept, const MeshOutline& outline);

/// A user's text with blanks for its control characters, so that it stays on its line.
std::string on_one_line(std::string_view text);

/// A line for each text, after `prefix`.
std::string lines_of(std::string_view prefix, const std::vector<std::string>& texts);

}  // namespace rill::formats
