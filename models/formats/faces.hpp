#pragma once

#include <rill/models/mesh.hpp>

#include <cstdint>
#include <vector>

namespace rill::formats {

constexpr std::int64_t most_vertices = std::numeric_limits<std::uint32_t>::max();

/// What a block of faces holds besides plain triangles.
struct FaceBlock {
  struct Polygon {
    std::int64_t face;
    std::size_t size;
  };

  std::int64_t first = 0;
  std::int64_t last = 0;
  std::vector<Polygon> polygons = {};       ///< the faces of more or fewer than three corners
  std::vector<std::uint32_t> corners = {};  ///< of those, one after another
  std::vector<glm::vec2> texcoords = {};    ///< likewise, if the faces have any
};

/// Faces as the file lists them. Polygons wait here for the positions, which may come later.
struct Faces {
  /// A place for each face, filled if it is a triangle. Usually all are, and this is the result.
  Array<Triangle> triangles;
  Array<Texcoords> texcoords;  ///< likewise, or none
  std::vector<Attribute> attributes;
  std::vector<FaceBlock> blocks;

  std::vector<Triangle> from_strips;
  /// For each of those, the place of its values in `attributes`; or none, and they are zero.
  std::vector<std::int64_t> strip_places;

  /// Stores a face's corners. `next()` gives each in turn.
  template <class Next>
  [[gnu::always_inline]] void set_corners(FaceBlock& block, std::int64_t face, std::size_t size,
                                          Next next) {
    if (size == 3) {
      for (int at = 0; at < 3; ++at) triangles[face][at] = next();
    } else {
      block.polygons.push_back({face, size});
      for (std::size_t at = 0; at < size; ++at) block.corners.push_back(next());
    }
  }

  /// Stores one for each of the face's corners.
  void set_texcoords(FaceBlock& block, std::int64_t face, std::span<const glm::vec2> values);
};

/// Faces that did not become clean triangles.
struct FaceDefects {
  std::int64_t too_few_corners = 0;
  std::int64_t tangled = 0;

  void add_to(std::vector<std::string>& notes) const;
};

/// Sets the triangles, texcoords and face attributes of a mesh that has its positions: faces in
/// order, then strips.
FaceDefects set_triangles(Mesh& mesh, Faces faces);

[[noreturn]] void refuse_index(std::int64_t index, std::int64_t vertex_count);

/// Throws BadRecord.
inline std::uint32_t checked_index(std::int64_t index, std::int64_t vertex_count) {
  if (index < 0 || index >= vertex_count) refuse_index(index, vertex_count);
  return static_cast<std::uint32_t>(index);
}

/// Throws a Problem at `offset` unless a triangle can number that many vertices.
void check_vertex_count(std::int64_t count, std::size_t offset);

/// Turns the indices of triangle strips into triangles, one index at a time.
class StripCutter {
 public:
  explicit StripCutter(std::vector<Triangle>& triangles) : triangles_(triangles) {}

  void restart() { length_ = 0; }
  void add(std::uint32_t vertex);

 private:
  std::vector<Triangle>& triangles_;
  Triangle latest_{};
  std::size_t length_ = 0;
};

}  // namespace rill::formats
