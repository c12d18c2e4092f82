#pragma once

#include <rill/models/mesh.hpp>

#include <limits>
#include <map>
#include <utility>
#include <vector>

// Plain and slow measures of a mesh, which share no code with the product.

namespace rill::test {

/// Points outwards, and is as long as the triangle's area.
inline glm::dvec3 area_vector(const Mesh& mesh, Triangle triangle) {
  const glm::dvec3 a = mesh.position(triangle.x);
  return cross(mesh.position(triangle.y) - a, mesh.position(triangle.z) - a) / 2.0;
}

inline double total_area(const Mesh& mesh) {
  double area = 0;
  for (const Triangle triangle : mesh.triangles) area += length(area_vector(mesh, triangle));
  return area;
}

/// The lowest and the highest corner.
inline std::pair<glm::dvec3, glm::dvec3> corners_of_box(const Mesh& mesh) {
  glm::dvec3 low(std::numeric_limits<double>::infinity());
  glm::dvec3 high = -low;
  for (std::size_t vertex = 0; vertex < mesh.vertex_count(); ++vertex) {
    low = min(low, mesh.position(vertex));
    high = max(high, mesh.position(vertex));
  }
  return {low, high};
}

/// An edge by its lower and its higher vertex.
using Ends = std::pair<unsigned, unsigned>;

inline std::map<Ends, std::vector<std::size_t>> faces_of_edges(const Mesh& mesh) {
  std::map<Ends, std::vector<std::size_t>> faces;
  for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
    const Triangle triangle = mesh.triangles[face];
    for (int side = 0; side < 3; ++side) {
      faces[std::minmax(triangle[side], triangle[(side + 1) % 3])].push_back(face);
    }
  }
  return faces;
}

struct EdgeCensus {
  int all = 0;
  int boundary = 0;
  int nonmanifold = 0;
  int inconsistent = 0;
};

inline EdgeCensus edge_census(const Mesh& mesh) {
  std::map<std::pair<unsigned, unsigned>, glm::ivec2> uses;  // upwards, downwards
  for (const Triangle triangle : mesh.triangles) {
    for (int side = 0; side < 3; ++side) {
      const unsigned from = triangle[side];
      const unsigned to = triangle[(side + 1) % 3];
      ++uses[std::minmax(from, to)][from < to ? 0 : 1];
    }
  }
  EdgeCensus census;
  for (const auto& [edge, use] : uses) {
    ++census.all;
    if (use.x + use.y == 1) ++census.boundary;
    if (use.x + use.y > 2) ++census.nonmanifold;
    if (use.x + use.y == 2 && use.x != 1) ++census.inconsistent;
  }
  return census;
}

}  // namespace rill::test
