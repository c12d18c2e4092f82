#include "oracle.hpp"

#include "compare.hpp"
#include "meshes.hpp"
#include "support/mesh_measures.hpp"

#include <fmt/format.h>

#include <numbers>
#include <set>

namespace rill::test {
namespace {

/// The neighbours of a vertex, as seen from it.
struct Ring {
  std::map<unsigned, glm::dvec3> offsets;
  std::map<unsigned, std::vector<unsigned>> opposite;
  std::vector<Ends> rims;
  std::set<unsigned> sharp;

  glm::dvec3 normal() const {
    glm::dvec3 sum(0);
    for (const auto& [from, to] : rims) sum += cross(offsets.at(from), offsets.at(to));
    return normalize(sum);
  }

  /// Refines once and doubles the scale. Returns how far the vertex moved, in the old scale.
  glm::dvec3 refine() {
    const auto valence = static_cast<double>(offsets.size());
    const double middle = 0.375 + std::cos(2 * std::numbers::pi / valence) / 4;
    glm::dvec3 move(0);
    for (const auto& [neighbour, offset] : offsets) {
      if (sharp.size() < 2) move += (0.625 - middle * middle) / valence * offset;
      if (sharp.size() == 2 && sharp.contains(neighbour)) move += offset / 8.0;
    }
    const std::map<unsigned, glm::dvec3> before = offsets;
    for (auto& [neighbour, offset] : offsets) {
      const std::vector<unsigned>& wings = opposite.at(neighbour);
      const glm::dvec3 point =
          sharp.contains(neighbour)
              ? offset / 2.0
              : (3.0 * offset + before.at(wings[0]) + before.at(wings[1])) / 8.0;
      offset = 2.0 * (point - move);
    }
    return move;
  }
};

Ring ring_of(const Mesh& mesh, std::span<const Triangle> fan, unsigned vertex,
             std::span<const glm::uvec2> creases) {
  Ring ring;
  for (const Triangle triangle : fan) {
    for (int corner = 0; corner < 3; ++corner) {
      if (triangle[corner] != vertex) continue;
      const Ends rim(triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]);
      ring.rims.push_back(rim);
      ring.opposite[rim.first].push_back(rim.second);
      ring.opposite[rim.second].push_back(rim.first);
    }
  }
  for (const auto& [neighbour, wings] : ring.opposite) {
    ring.offsets[neighbour] = mesh.position(neighbour) - mesh.position(vertex);
    if (wings.size() == 1) ring.sharp.insert(neighbour);
  }
  for (const glm::uvec2 edge : creases) {
    if (edge.x == vertex && ring.offsets.contains(edge.y)) ring.sharp.insert(edge.y);
    if (edge.y == vertex && ring.offsets.contains(edge.x)) ring.sharp.insert(edge.x);
  }
  return ring;
}

}  // namespace

std::vector<SubdivideOptions> every_mode(const Mesh& mesh, int deepest) {
  const int depth = std::min(deepest, 4);
  std::vector<bool> mask(mesh.triangles.size());
  for (std::size_t face = 2; face < mask.size(); face += 6) mask[face] = true;
  std::vector<SubdivideOptions> modes{{Adaptive{Criterion::tolerance, percent(0.1), depth}},
                                      {Adaptive{Criterion::edge_length, percent(3), depth}},
                                      {Selective{depth, mask}}};
  for (int levels = 0; levels <= deepest; ++levels) {
    if (levels < 4 || levels % 2 == 0) modes.emplace_back().refinement = Uniform{levels, false};
    if (levels < 4 || levels % 2 == 1) modes.emplace_back().refinement = Uniform{levels, true};
  }
  for (SubdivideOptions& options : modes) options.input_faces = true;
  return modes;
}

std::string mode_name(const SubdivideOptions& options) {
  if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) {
    return fmt::format("level {}{}", uniform->levels, uniform->limit ? " at the limit" : "");
  }
  if (const auto* adaptive = std::get_if<Adaptive>(&options.refinement)) {
    return adaptive->criterion == Criterion::tolerance ? "tolerance" : "edge length";
  }
  return "selective";
}

Uniform grid_of(const SubdivideOptions& options) {
  if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) {
    return {std::max(uniform->levels, uniform->limit ? 1 : 0), uniform->limit};
  }
  if (const auto* adaptive = std::get_if<Adaptive>(&options.refinement)) {
    return {adaptive->max_level.value_or(Adaptive::deepest_level), true};
  }
  return {std::get<Selective>(options.refinement).max_level, true};
}

opensubdiv::Sharp sharp_of(const Mesh& mesh, const Creases& creases) {
  const auto normal = [&](std::size_t face) {
    return normalize(area_vector(mesh, mesh.triangles[face]));
  };
  opensubdiv::Sharp sharp{creases.edges};
  for (const auto& [ends, faces] : faces_of_edges(mesh)) {
    if (creases.keep_boundary && faces.size() == 1) {
      sharp.corners.insert(sharp.corners.end(), {ends.first, ends.second});
    }
    if (creases.angle && faces.size() == 2 &&
        dot(normal(faces[0]), normal(faces[1])) < std::cos(glm::radians(*creases.angle))) {
      sharp.edges.emplace_back(ends.first, ends.second);
    }
  }
  return sharp;
}

Mesh expected_mesh(const Mesh& mesh, const Uniform& grid, const Creases& creases) {
  if (grid.levels == 0) return in_double(mesh);
  const opensubdiv::Sharp sharp = sharp_of(mesh, creases);
  Mesh result = opensubdiv::subdivide(in_double(mesh), grid, sharp);
  const std::vector<opensubdiv::Rule> rules = opensubdiv::vertex_rules(mesh, sharp);
  for (unsigned vertex = 0; grid.limit && vertex < rules.size(); ++vertex) {
    if (rules[vertex] != opensubdiv::Rule::dart) continue;
    std::get<Array<glm::dvec3>>(result.positions)[vertex] =
        converge(mesh, mesh.triangles, vertex, sharp.edges).position;
  }
  return result;
}

Converged converge(const Mesh& mesh, std::span<const Triangle> fan, unsigned vertex,
                   std::span<const glm::uvec2> creases) {
  Ring ring = ring_of(mesh, fan, vertex, creases);
  Converged result{mesh.position(vertex), ring.normal()};
  // The ring may collapse towards a line, so the normal is taken as soon as it is steady.
  bool is_steady = false;
  for (int level = 0; level < 200 && (level < 70 || !is_steady); ++level) {
    result.position += std::ldexp(1.0, -level) * ring.refine();
    if (is_steady) continue;
    is_steady = distance(result.normal, ring.normal()) < 1e-7;
    result.normal = ring.normal();
  }
  return result;
}

std::vector<Place> places_of(const Subdivision& result, const Mesh& clean,
                             const SubdivideOptions& options, unsigned faces_before) {
  const Uniform grid = grid_of(options);
  // With its corners fixed, one triangle is refined linearly.
  const Mesh pattern = expected_mesh(make_mesh({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{0, 1, 2}}),
                                     {grid.levels}, {.keep_boundary = true});
  const std::size_t per_face = pattern.triangles.size();
  Array<std::uint32_t> faces = result.input_faces;
  for (std::uint32_t& face : faces) face -= faces_before;

  std::vector<Place> places;
  for (const std::size_t corner :
       partner_corners(result.mesh, faces, expected_mesh(clean, grid, options.creases), per_face,
                       2e-6 * diagonal(clean))) {
    places.push_back({corner / 3 / per_face,
                      pattern.position(vertex_at(pattern, corner % (3 * per_face))), corner});
  }
  return places;
}

}  // namespace rill::test
