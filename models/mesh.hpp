#pragma once

#include <rill/runtime/array.hpp>
#include <rill/runtime/vector.hpp>

#include <variant>

namespace rill {

/// Three vertex numbers, anticlockwise when seen from outside.
using Triangle = glm::uvec3;

/// An indexed triangle mesh on the host, in single or double precision.
struct Mesh {
  std::variant<Array<glm::vec3>, Array<glm::dvec3>> positions;
  Array<Triangle> triangles;

  std::size_t vertex_count() const {
    return std::visit([](const auto& array) { return array.size(); }, positions);
  }

  bool is_double() const { return std::holds_alternative<Array<glm::dvec3>>(positions); }

  /// A vertex in either precision. Loops that must be fast visit `positions` instead.
  glm::dvec3 position(std::size_t vertex) const {
    return std::visit([&](const auto& array) { return glm::dvec3(array[vertex]); }, positions);
  }

  bool operator==(const Mesh&) const = default;
};

}  // namespace rill
