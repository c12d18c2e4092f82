#include "models/mesh_text.hpp"
#include "support/mesh_measures.hpp"

#include <doctest/doctest.h>

namespace rill::test {
namespace {

Mesh octahedron(float radius = 1) {
  const float r = radius;
  return {Array<glm::vec3>{{r, 0, 0}, {0, r, 0}, {-r, 0, 0}, {0, -r, 0}, {0, 0, r}, {0, 0, -r}},
          {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}, {1, 0, 5}, {2, 1, 5}, {3, 2, 5}, {0, 3, 5}}};
}

TEST_CASE("ply cases: line ends and blank lines change nothing") {
  for (const std::string name : {"octahedron.ply", "cr_only.ply", "blank_lines_crlf.ply"}) {
    INFO(name);
    const MeshFile file = read_mesh(case_file(name));
    CHECK(file.mesh == octahedron());
    CHECK(file.notes.empty());
  }
}

TEST_CASE("ply cases: binary data may start with a line feed") {
  const Mesh mesh = read_mesh(case_file("first_byte_0a_lf.ply")).mesh;
  CHECK(mesh.vertex_count() == 6);
  CHECK(mesh.position(0).x == 1.0000011920928955);
  CHECK(mesh.triangles == octahedron().triangles);
}

TEST_CASE("ply cases: extra elements are listed but not in the mesh") {
  const MeshFile file = read_mesh(case_file("extra_elements.ply"));
  CHECK(geometry_of(file.mesh) == octahedron());
  CHECK(file.not_read == Lines{"element multi_texture_vertex", "element multi_texture_face"});
}

TEST_CASE("ply cases: strips keep one winding") {
  const Mesh mesh = read_mesh(case_file("tristrips.ply")).mesh;
  CHECK(mesh.triangles.size() == 8);
  CHECK(edge_census(mesh).all == 12);
  CHECK(edge_census(mesh).inconsistent == 0);
  for (const Triangle triangle : mesh.triangles)
    CHECK(dot(area_vector(mesh, triangle), mesh.position(triangle.x)) == 0.5);
}

TEST_CASE("ply cases: a comma is a decimal mark") {
  const MeshFile file = read_mesh(case_file("decimal_comma.ply"));
  CHECK(file.mesh == octahedron(1.5));
  CHECK(file.notes == Lines{"line 10: read commas as decimal marks"});
}

TEST_CASE("ply cases: polygons of mixed sizes") {
  const Mesh mesh = read_mesh(case_file("mixed_polygons.ply")).mesh;
  CHECK(mesh.triangles.size() == 6);
  CHECK(total_area(mesh) == 10);
  CHECK(edge_census(mesh).boundary == 8);
}

TEST_CASE("ply cases: a concave polygon does not fold") {
  const Mesh mesh = read_mesh(case_file("concave_polygon.ply")).mesh;
  CHECK(mesh.triangles.size() == 4);
  CHECK(total_area(mesh) == 3);
  for (const Triangle triangle : mesh.triangles) CHECK(area_vector(mesh, triangle).z > 0);
}

TEST_CASE("ply cases: points without faces load") {
  const Mesh mesh = read_mesh(case_file("points_only.ply")).mesh;
  CHECK(mesh.vertex_count() == 6);
  CHECK(mesh.triangles.empty());
}

TEST_CASE("ply cases: doubles keep their precision") {
  const Mesh mesh = read_mesh(case_file("georeferenced.ply")).mesh;
  CHECK(mesh.position(0) == glm::dvec3(612345.803, 5432109.876, 321.5));
}

TEST_CASE("ply cases: broken files are refused with the place") {
  CHECK(refusal_of_file(case_file("truncated.ply")) ==
        "byte 320: the data ends inside face 6 (counting from 0) of 8");
  CHECK(refusal_of_file(case_file("index_out_of_range.ply")) ==
        "line 23: face 7 uses index 6, but there are 6 vertices");
}

}  // namespace
}  // namespace rill::test
