#include "support/mesh_measures.hpp"

#include <rill/models/mesh_file.hpp>

#include <doctest/doctest.h>

#include <set>

namespace rill::test {
namespace {

// Also checks what holds for every sample: it is clean, and has that V - E + F.
Mesh sample(const std::string& name, int euler_characteristic) {
  const MeshFile file = read_mesh("models/samples/" + name);
  const Mesh& mesh = file.mesh;
  CHECK(file.notes.empty());

  const EdgeCensus edges = edge_census(mesh);
  CHECK(edges.nonmanifold + edges.inconsistent == 0);
  CHECK(mesh.vertex_count() + mesh.triangles.size() == edges.all + euler_characteristic);

  std::set<std::tuple<double, double, double>> used;
  for (const Triangle triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const glm::dvec3 point = mesh.position(triangle[corner]);
      const glm::dvec3 side = mesh.position(triangle[(corner + 1) % 3]) - point;
      const double height = 2 * length(area_vector(mesh, triangle)) / length(side);
      CHECK(height > 0.02 * length(side));
      used.emplace(point.x, point.y, point.z);
    }
  }
  CHECK(used.size() == mesh.vertex_count());
  return mesh;
}

// Positive when a closed mesh faces outwards.
double enclosed_volume(const Mesh& mesh) {
  CHECK(edge_census(mesh).boundary == 0);
  double volume = 0;
  for (const Triangle triangle : mesh.triangles)
    volume += dot(mesh.position(triangle.x), area_vector(mesh, triangle)) / 3;
  return volume;
}

TEST_CASE("samples: the creature is closed") {
  CHECK(enclosed_volume(sample("creature.ply", 2)) > 0);
}

TEST_CASE("samples: the gear is closed around its bore") {
  CHECK(enclosed_volume(sample("gear.ply", 0)) > 0);
}

TEST_CASE("samples: the leaf is open and faces up") {
  const Mesh leaf = sample("leaf.ply", 1);
  CHECK(edge_census(leaf).boundary > 0);
  for (const Triangle triangle : leaf.triangles) CHECK(area_vector(leaf, triangle).y > 0);
}

TEST_CASE("samples: the icosahedron is regular") {
  const Mesh icosahedron = sample("icosahedron.ply", 2);
  CHECK(icosahedron.triangles.size() == 20);
  CHECK(enclosed_volume(icosahedron) == doctest::Approx(2 * std::sqrt(10 + 2 * std::sqrt(5)) / 3));
}

}  // namespace
}  // namespace rill::test
