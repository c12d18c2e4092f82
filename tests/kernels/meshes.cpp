#include "meshes.hpp"

#include "support/files.hpp"

#include <rill/models/mesh_file.hpp>

#include <numbers>
#include <random>

namespace rill::test {
namespace {

constexpr double turn = 2 * std::numbers::pi;

template <class Point>
Mesh with_positions(const Mesh& mesh, const std::function<glm::dvec3(glm::dvec3)>& move) {
  Array<Point> positions(mesh.vertex_count());
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    positions[vertex] = move(mesh.position(vertex));
  }
  return {positions, mesh.triangles};
}

// A sheet that stands on two edges of an octahedron, whose shared vertex is then on a crease.
Mesh octahedron_with_wall() {
  return make_mesh(
      {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {0, 3, 0.5}},
      {{0, 1, 4},
       {1, 2, 4},
       {2, 3, 4},
       {3, 0, 4},
       {1, 0, 5},
       {2, 1, 5},
       {3, 2, 5},
       {0, 3, 5},
       {1, 0, 6},
       {2, 1, 6}});
}

}  // namespace

Mesh case_mesh(std::string_view name) {
  return read_mesh(case_file(std::string(name) + ".ply")).mesh;
}

Mesh sample_mesh(std::string_view name) {
  return read_mesh("models/samples/" + std::string(name) + ".ply").mesh;
}

Mesh data_mesh(std::string_view name) {
  return read_mesh(data_file("models/" + std::string(name) + ".ply")).mesh;
}

Mesh make_mesh(const std::vector<glm::vec3>& positions, const std::vector<Triangle>& triangles) {
  return {Array<glm::vec3>(positions), Array<Triangle>(triangles)};
}

Mesh bipyramid(unsigned valence) {
  std::vector<glm::vec3> positions{{0, 0, 1}, {0.2, 0, -1.5}};
  std::vector<Triangle> triangles;
  for (unsigned at = 0; at < valence; ++at) {
    positions.emplace_back(std::cos(turn * at / valence), std::sin(turn * at / valence), 0);
    const unsigned next = (at + 1) % valence;
    triangles.emplace_back(0, 2 + at, 2 + next);
    triangles.emplace_back(1, 2 + next, 2 + at);
  }
  return make_mesh(positions, triangles);
}

Mesh sliver_fan(unsigned count) {
  std::vector<glm::vec3> positions{{0, 0, 0.3}};
  std::vector<Triangle> triangles;
  for (unsigned at = 0; at <= count; ++at) {
    const double angle = 2.0 * at / count;
    positions.emplace_back(std::cos(angle), std::sin(angle), 0.1 * std::sin(9 * angle));
    if (at > 0) triangles.emplace_back(0, at, at + 1);
  }
  return make_mesh(positions, triangles);
}

Mesh moebius_strip(unsigned length) {
  std::vector<glm::vec3> positions;
  std::vector<Triangle> triangles;
  for (unsigned at = 0; at < length; ++at) {
    const double angle = turn * at / length;
    for (const double across : {-0.3, 0.3}) {
      const double radius = 1 + across * std::cos(angle / 2);
      positions.emplace_back(radius * std::cos(angle), radius * std::sin(angle),
                             across * std::sin(angle / 2));
    }
    const unsigned next = at + 1 < length ? 2 * at + 2 : 1;
    triangles.emplace_back(2 * at, next, 2 * at + 1);
    triangles.emplace_back(next, next ^ 1, 2 * at + 1);
  }
  return make_mesh(positions, triangles);
}

Mesh moved(const Mesh& mesh, const std::function<glm::dvec3(glm::dvec3)>& move) {
  return with_positions<glm::dvec3>(mesh, move);
}

Mesh in_double(const Mesh& mesh) { return with_positions<glm::dvec3>(mesh, std::identity()); }
Mesh in_float(const Mesh& mesh) { return with_positions<glm::vec3>(mesh, std::identity()); }

Mesh as_soup(const Mesh& mesh) {
  std::vector<glm::vec3> positions;
  std::vector<Triangle> triangles;
  for (const Triangle triangle : mesh.triangles) {
    triangles.push_back(Triangle(0, 1, 2) + static_cast<unsigned>(positions.size()));
    for (int corner = 0; corner < 3; ++corner) {
      positions.emplace_back(mesh.position(triangle[corner]));
    }
  }
  return make_mesh(positions, triangles);
}

std::vector<NamedMesh> awkward_meshes() {
  const Mesh creature = sample_mesh("creature");
  std::mt19937 random(1);
  const auto shake = [&](glm::dvec3 point) {
    for (int axis = 0; axis < 3; ++axis) point[axis] += static_cast<double>(random() % 1000) / 4000;
    return point;
  };
  const auto squash = [](glm::dvec3 point) { return point * glm::dvec3(1, 0.02, 1); };

  std::vector<NamedMesh> meshes{{"valence 3", bipyramid(3)},
                                {"valence 24", bipyramid(24)},
                                {"slivers", sliver_fan(50)},
                                {"one triangle", sliver_fan(1)},
                                {"wall", octahedron_with_wall()},
                                {"leaf", sample_mesh("leaf")},
                                {"creature", creature},
                                {"noisy creature", in_float(moved(creature, shake))},
                                {"flat creature", in_float(moved(creature, squash))}};
  for (const char* name : {"long_box", "fin", "shared_edge", "tetrahedron_with_fin", "bowtie"}) {
    meshes.push_back({name, case_mesh(name)});
  }
  return meshes;
}

}  // namespace rill::test
