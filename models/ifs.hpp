#pragma once

#include <rill/models/mesh.hpp>

#include <glm/mat3x3.hpp>

#include <filesystem>
#include <functional>
#include <optional>

namespace rill {

/// Takes p to `linear * p + offset`.
struct IfsMap {
  glm::dmat3 linear{1};
  glm::dvec3 offset{0};
  /// How often the chaos game takes it, relative to the others; never, if it is negative. If no map
  /// has a weight above zero, they go by the areas of their images.
  double weight = 0;

  RILL_KERNEL glm::dvec3 operator()(const glm::dvec3& p) const { return linear * p + offset; }
};

/// Fractint's x' = ax + by + e, y' = cx + dy + f. It scales z so that a solid keeps its
/// proportions.
IfsMap plane_map(double a, double b, double c, double d, double e, double f, double weight = 0);

/// Is `matrix * p` on the plane x + y + z = 1, if each column sums to 1. Heights above that plane
/// shrink as in `plane_map`, so that rounding cannot carry a point away from it.
IfsMap barycentric_map(const glm::dmat3& matrix);

/// An iterated function system.
struct Ifs {
  std::string name;
  std::vector<IfsMap> maps;
  /// The normal of the plane that it lies in, if it is flat.
  std::optional<glm::dvec3> normal = std::nullopt;
  /// The shape that an expansion copies. If it has no triangles, the attractor's outline is used.
  Mesh seed = {};
  /// The level at which it is best seen, if that is known.
  std::optional<int> level = std::nullopt;
};

/// The system of these matrices, whose seed is the triangle with the identity's columns as corners.
Ifs barycentric_ifs(std::string name, std::span<const glm::dmat3> matrices);

/// A polygon as a seed. It may be concave. Throws ArgumentError for fewer than three corners.
Mesh polygon_seed(std::span<const glm::dvec3> corners);
Mesh box_seed(glm::dvec3 low, glm::dvec3 high);

/// A system that is made on demand, so that a mistake in one does not spoil the rest of its file.
struct IfsEntry {
  std::string name;
  std::function<Ifs()> make;
};

/// sierpinski, tetrahedron, carpet, menger, koch, dragon and fern.
std::vector<IfsEntry> built_in_systems();

/// The entries of a Fractint .ifs file: one at least. This and their `make` throw FileError, with
/// the line and the cause.
std::vector<IfsEntry> read_ifs(const std::filesystem::path& path);

/// Prefers the name as it is spelled, but takes any case. Throws ArgumentError, listing the names.
const IfsEntry& find_system(std::span<const IfsEntry> entries, std::string_view name);

inline Ifs built_in_ifs(std::string_view name) {
  return find_system(built_in_systems(), name).make();
}

}  // namespace rill
