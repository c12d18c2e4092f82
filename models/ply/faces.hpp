#pragma once

#include <rill/models/mesh.hpp>

#include <cstdint>
#include <vector>

namespace rill::ply {

/// What a block of face records holds besides plain triangles.
struct FaceBlock {
  struct Polygon {
    std::int64_t face;
    std::size_t size;
  };

  std::int64_t first = 0;
  std::int64_t last = 0;
  std::vector<Polygon> polygons;       ///< the faces that have more or fewer than three corners
  std::vector<std::uint32_t> corners;  ///< of those, one after another
};

/// Faces as the file lists them. Polygons wait here for the positions, which may come later.
struct Faces {
  /// A place for each face, filled if it is a triangle. Usually all are, and this is the result.
  Array<Triangle> triangles;
  std::vector<FaceBlock> blocks;
  std::vector<Triangle> from_strips;
};

/// Faces that did not become clean triangles.
struct FaceDefects {
  std::int64_t too_few_corners = 0;
  std::int64_t tangled = 0;
};

/// Sets the triangles of a mesh that has its positions: faces in order, then strips.
FaceDefects set_triangles(Mesh& mesh, Faces faces);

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

}  // namespace rill::ply
