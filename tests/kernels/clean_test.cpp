#include "compare.hpp"
#include "meshes.hpp"
#include "support/backends.hpp"
#include "support/mesh_measures.hpp"
#include "support/ply_index.hpp"

#include <rill/kernels/subdivision/check.hpp>
#include <rill/kernels/subdivision/inspect.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/models/mesh_file.hpp>

#include <random>

using namespace rill;
using namespace rill::test;

namespace {

Subdivision cleaned(const Mesh& mesh) { return subdivide(mesh, {Uniform{0}}); }

void check_same_surface(const Mesh& a, const Mesh& b) {
  CHECK(a.vertex_count() == b.vertex_count());
  CHECK(unmatched_triangles(a, b, 1e-12) == 0);
}

}  // namespace

BACKEND_TEST("clean: a shuffled soup with flipped, repeated and collapsed faces is restored") {
  const Mesh original = subdivide(sample_mesh("creature"), {Uniform{2}}).mesh;
  std::vector<Triangle> faces(original.triangles.begin(), original.triangles.end());
  std::mt19937 random(7);
  std::ranges::shuffle(faces, random);
  const std::size_t flipped = faces.size() * 3 / 10;
  for (std::size_t face = 0; face < flipped; ++face) std::swap(faces[face].x, faces[face].y);
  for (std::size_t face = flipped; face < flipped + 5; ++face) {
    const Triangle triangle = faces[face];
    faces.emplace_back(triangle.z, triangle.y, triangle.x);
    faces.emplace_back(triangle.x, triangle.x, triangle.y);
  }

  const Mesh indexed{original.positions, Array<Triangle>(faces)};
  for (const Mesh& dirty : {indexed, as_soup(indexed)}) {
    const Subdivision result = cleaned(dirty);
    check_same_surface(result.mesh, original);
    CHECK(result.cleaning.flipped_triangles == flipped);
    CHECK(result.cleaning.duplicate_triangles == 5);
    CHECK(result.cleaning.degenerate_triangles == 5);
    CHECK(result.cleaning.stitched_vertices + result.cleaning.unused_vertices ==
          dirty.vertex_count() - original.vertex_count());
  }
}

BACKEND_TEST("clean: a fin in a soup joins its edge, so that it does not crack") {
  for (const char* name : {"fin", "tetrahedron_with_fin"}) {
    const Mesh result = cleaned(as_soup(case_mesh(name))).mesh;
    check_same_surface(result, case_mesh(name));
    CHECK(edge_census(result).nonmanifold == 1);
  }
}

BACKEND_TEST("clean: only boundary edges are stitched, and only in exactly the same place") {
  CHECK(cleaned(as_soup(case_mesh("bowtie"))).mesh.vertex_count() == 8);
  const float beside = std::nextafter(1.0F, 2.0F);
  const Mesh gap =
      make_mesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {beside, 0, 0}, {0, 0, 0}, {0, -1, 0}},
                {{0, 1, 2}, {3, 4, 5}});
  CHECK(cleaned(gap).mesh == gap);
}

BACKEND_TEST("clean: a grid that is rolled into a sphere closes at its seam and its poles") {
  constexpr unsigned columns = 8;
  const Mesh sphere = bipyramid(columns);
  std::vector<glm::vec3> positions;
  std::vector<Triangle> triangles;
  for (unsigned column = 0; column <= columns; ++column) {
    for (const unsigned vertex : {0U, 2 + column % columns, 1U}) {
      positions.emplace_back(sphere.position(vertex));
    }
    for (unsigned at = 3 * column; column < columns && at < 3 * column + 2; ++at) {
      triangles.insert(triangles.end(), {{at, at + 1, at + 4}, {at, at + 4, at + 3}});
    }
  }
  check_same_surface(cleaned(make_mesh(positions, triangles)).mesh, sphere);
}

BACKEND_TEST("clean: a surface that cannot be oriented is left as it is") {
  CHECK(cleaned(moebius_strip(9)).mesh == moebius_strip(9));
}

BACKEND_TEST("check: finds a hole, a flipped triangle and a doubled one") {
  const Mesh coarse = case_mesh("octahedron");
  const Mesh fine = subdivide(coarse, {Uniform{2}}).mesh;
  const auto check = [&](const std::function<void(std::vector<Triangle>&)>& damage) {
    std::vector<Triangle> faces(fine.triangles.begin(), fine.triangles.end());
    damage(faces);
    subdivision::check_topology(to_stream(coarse.triangles), 6, to_stream(faces), 66);
  };
  CHECK_NOTHROW(check([](auto& /*faces*/) {}));
  CHECK_THROWS_WITH(check([](auto& faces) { faces.erase(faces.begin() + 9); }),
                    doctest::Contains("Euler number is 1, not 2"));
  for (std::size_t face = 0; face < 16; ++face) {
    CHECK_THROWS_WITH(check([&](auto& faces) { std::swap(faces[face].x, faces[face].y); }),
                      doctest::Contains("inconsistently wound"));
    CHECK_THROWS_WITH(check([&](auto& faces) { faces.push_back(faces[face]); }),
                      doctest::Contains("non-manifold"));
  }
}

BACKEND_DATA_TEST("inspect: the published files have the defects that their index lists") {
  for (const IndexRow& row : read_ply_index()) {
    if (row.at("triangles") == "0") continue;
    CAPTURE(row.at("file"));
    const Inspection found = inspect(read_mesh(file_of(row)).mesh);
    for (const auto& [column, value] : std::map<std::string, std::int64_t>{
             {"edges", found.edges},
             {"boundary_edges", found.boundary_edges},
             {"nonmanifold_edges", found.nonmanifold_edges},
             {"nonmanifold_vertices", found.nonmanifold_vertices},
             {"duplicate_positions", found.duplicate_positions},
             {"degenerate_repeated_index", found.degenerate_triangles},
             {"inconsistent_winding_edges", found.inconsistent_edges},
             {"duplicate_triangles", found.duplicate_triangles},
             {"unreferenced_vertices", found.unused_vertices}}) {
      const std::string name = column;
      CAPTURE(name);
      CHECK(value == std::stoll(row.at(name)));
    }
  }
}
