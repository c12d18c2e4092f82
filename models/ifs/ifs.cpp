#include <rill/models/ifs.hpp>
#include <rill/models/polygon.hpp>
#include <rill/models/printable.hpp>
#include <rill/runtime/error.hpp>

#include <strings.h>

#include <cstring>

namespace rill {

IfsMap plane_map(double a, double b, double c, double d, double e, double f, double weight) {
  return {{{a, c, 0}, {b, d, 0}, {0, 0, std::sqrt(std::abs(a * d - b * c))}}, {e, f, 0}, weight};
}

IfsMap barycentric_map(const glm::dmat3& matrix) {
  // Adds this times x + y + z - 1, which is zero on the plane.
  const glm::dvec3 pull = (std::sqrt(std::abs(determinant(matrix))) - matrix * glm::dvec3(1)) / 3.0;
  return {matrix + glm::dmat3(pull, pull, pull), -pull};
}

Ifs barycentric_ifs(std::string name, std::span<const glm::dmat3> matrices) {
  Ifs ifs{std::move(name), {}, normalize(glm::dvec3(1))};
  std::ranges::transform(matrices, std::back_inserter(ifs.maps), barycentric_map);
  ifs.seed = polygon_seed(std::array<glm::dvec3, 3>{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}});
  return ifs;
}

Mesh polygon_seed(std::span<const glm::dvec3> corners) {
  if (corners.size() < 3) throw ArgumentError("a polygon needs three corners or more");
  Mesh seed{Array<glm::dvec3>(corners), Array<Triangle>(corners.size() - 2)};
  triangulate(corners, seed.triangles);
  return seed;
}

Mesh box_seed(glm::dvec3 low, glm::dvec3 high) {
  Array<glm::dvec3> corners(8);
  for (int at = 0; at < 8; ++at) corners[at] = mix(low, high, glm::bvec3(at & 1, at & 2, at & 4));
  Array<Triangle> triangles(12);
  for (unsigned axis = 0; axis < 3; ++axis) {
    const unsigned far = 1U << axis;
    const unsigned u = 1U << (axis + 1) % 3;
    const unsigned v = 1U << (axis + 2) % 3;
    std::ranges::copy(std::array{Triangle(0, v, u), Triangle(u, v, u + v), Triangle(0, u, v) + far,
                                 Triangle(u, u + v, v) + far},
                      &triangles[std::size_t{4} * axis]);
  }
  return {std::move(corners), std::move(triangles)};
}

const IfsEntry& find_system(std::span<const IfsEntry> entries, std::string_view name) {
  const std::string wanted(name);
  for (const auto compare : {strcmp, strcasecmp}) {
    for (const IfsEntry& entry : entries) {
      if (compare(entry.name.c_str(), wanted.c_str()) == 0) return entry;
    }
  }
  std::string names;
  for (const IfsEntry& entry : entries) names += (names.empty() ? "" : ", ") + entry.name;
  throw ArgumentError(printable("no system is named '" + wanted + "'; there are " + names));
}

}  // namespace rill
