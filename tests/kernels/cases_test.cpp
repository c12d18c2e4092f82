// The files of tests/cases, against values that were worked out from the rules.

#include "compare.hpp"
#include "meshes.hpp"
#include "oracle.hpp"
#include "support/backends.hpp"
#include "support/mesh_measures.hpp"

#include <rill/kernels/subdivision/inspect.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>

using namespace rill;
using namespace rill::test;

namespace {

Subdivision split(std::string_view name, int levels = 1) {
  return subdivide(case_mesh(name), {Uniform{levels}});
}

bool near(glm::dvec3 a, glm::dvec3 b) { return distance(a, b) < 1e-6; }

bool has_vertex(const Mesh& mesh, glm::vec3 position) {
  return unmatched_vertices(make_mesh({position}, {}), mesh, 1e-6) == 0;
}

void check_sizes(const Mesh& mesh, std::size_t vertices, std::size_t triangles, double area) {
  CHECK(mesh.vertex_count() == vertices);
  CHECK(mesh.triangles.size() == triangles);
  CHECK(total_area(mesh) == doctest::Approx(area).epsilon(1e-6));
}

}  // namespace

BACKEND_TEST("cases: every spelling of the octahedron gives one result") {
  for (const std::string name : {"octahedron", "soup", "uv_per_corner", "vertex_attributes",
                                 "face_labels", "duplicate_face", "flipped_face", "unused_vertex",
                                 "cr_only", "blank_lines_crlf", "extra_elements", "tristrips"}) {
    CAPTURE(name);
    const Mesh mesh = split(name).mesh;
    check_sizes(mesh, 18, 32, 2.884399);
    CHECK(edge_census(mesh).boundary == 0);
    CHECK(edge_census(mesh).inconsistent == 0);
    CHECK(corners_of_box(mesh) == std::pair(glm::dvec3(-0.515625), glm::dvec3(0.515625)));
    CHECK(dot(area_vector(mesh, mesh.triangles[0]), mesh.position(mesh.triangles[0].x)) > 0);
  }
}

BACKEND_TEST("cases: the octahedron") {
  CHECK(near(split("octahedron").mesh.position(0), {0.515625, 0, 0}));
  CHECK(has_vertex(split("octahedron").mesh, {0.375, 0.375, 0}));
  CHECK(split("octahedron", 0).mesh == case_mesh("octahedron"));
  for (int level = 1; level <= 8; ++level) {
    const Mesh mesh = split("octahedron", level).mesh;
    CHECK(mesh.vertex_count() == (4U << 2 * level) + 2);
    CHECK(mesh.triangles.size() == 8U << 2 * level);
  }
  const Mesh limit = subdivide(case_mesh("octahedron"), {Uniform{2, true}}).mesh;
  CHECK(near(limit.position(0), {24.0 / 55, 0, 0}));
  CHECK_THROWS_WITH_AS(split("octahedron", 20), doctest::Contains("8,796,093,022,208 triangles"),
                       SizeError);
  CHECK(near(corners_of_box(split("decimal_comma").mesh).second, glm::dvec3(0.7734375)));
}

BACKEND_TEST("cases: defects are reported") {
  CHECK(inspect(case_mesh("soup")).duplicate_positions == 18);
  CHECK(split("soup").cleaning.stitched_vertices == 18);
  CHECK(split("soup").cleaning.unused_vertices == 0);
  CHECK(inspect(case_mesh("fin")).nonmanifold_edges == 1);
  CHECK(inspect(case_mesh("bowtie")).nonmanifold_vertices == 1);
  CHECK(inspect(case_mesh("duplicate_face")).nonmanifold_edges == 3);
  CHECK(split("duplicate_face").cleaning.duplicate_triangles == 1);
  CHECK(inspect(case_mesh("flipped_face")).inconsistent_edges == 3);
  CHECK(split("flipped_face").cleaning.flipped_triangles == 1);
  CHECK(split("unused_vertex").cleaning.unused_vertices == 1);
  CHECK(split("two_sided_triangle").cleaning.duplicate_triangles == 1);
  CHECK(split("two_sided_triangle", 2).mesh.triangles.size() == 16);
  CHECK_THROWS_WITH_AS(split("points_only"), doctest::Contains("no faces"), ArgumentError);
}

BACKEND_TEST("cases: seams that are not stitched fall apart") {
  const SubdivideOptions options{.refinement = Uniform{1}, .stitch = false};
  const Mesh soup = subdivide(case_mesh("soup"), options).mesh;
  CHECK(soup.vertex_count() == 48);
  CHECK(edge_census(soup).boundary == 48);
  // Each triangle shrinks, since its corners are free.
  CHECK(total_area(soup) == doctest::Approx(4.330127));
  CHECK(total_area(subdivide(case_mesh("uv_seam_split"), options).mesh) ==
        doctest::Approx(4.116226));
}

BACKEND_TEST("cases: boundaries and boxes") {
  const Mesh square = split("open_square").mesh;
  check_sizes(square, 9, 8, 0.75);
  CHECK(edge_census(square).boundary == 8);
  CHECK(near(square.position(0), {0.125, 0.125, 0}));
  check_sizes(split("sharp_cube").mesh, 26, 48, 3.059273);
  check_sizes(split("long_box").mesh, 26, 48, 19.09503);
  CHECK(split("mixed_polygons").mesh.vertex_count() == 21);
  CHECK(split("mixed_polygons").mesh.triangles.size() == 24);

  const Mesh box = subdivide(case_mesh("long_box"), {Adaptive{Criterion::edge_length, {1}}}).mesh;
  CHECK(longest_edge(box) <= 1);
  CHECK(edge_census(box).boundary + edge_census(box).nonmanifold == 0);
  CHECK(euler_number(box) == 2);
}

BACKEND_TEST("cases: creases and kept boundaries") {
  const Mesh cube = subdivide(case_mesh("sharp_cube"), {Uniform{1}, {.angle = 30}}).mesh;
  check_sizes(cube, 26, 48, 6);
  CHECK(unmatched_vertices(case_mesh("sharp_cube"), cube, 0) == 0);
  const Creases kept{.keep_boundary = true};
  check_sizes(subdivide(case_mesh("open_square"), {Uniform{1}, kept}).mesh, 9, 8, 1);
  CHECK(total_area(subdivide(case_mesh("open_square"), {Adaptive{}, kept}).mesh) ==
        doctest::Approx(1));
}

BACKEND_TEST("cases: texture seams") {
  const Mesh seamed = split("uv_seam_split").mesh;
  check_sizes(seamed, 26, 32, 2.884399);
  check_sizes(welded(seamed), 18, 32, 2.884399);
  const Mesh per_corner = split("uv_per_corner").mesh;
  CHECK(per_corner.annotations.texture_files == std::vector<std::string>{"my texture.png"});
  REQUIRE(per_corner.texcoords.size() == 32);

  const auto check_corner = [](const Mesh& mesh, std::size_t corner, glm::dvec2 uv) {
    const bool is_upper = area_vector(mesh, mesh.triangles[corner / 3]).z > 0;
    CHECK(std::abs(uv.x - (is_upper ? 0.25 : 0.75)) <= 0.125);
    CHECK(near(mesh.position(vertex_at(mesh, corner)), {0.375, 0, 0.375}) ==
          (uv == glm::dvec2(0.3125, 0.5)));
  };
  for (std::size_t corner = 0; corner < 96; ++corner) {
    const unsigned vertex = vertex_at(seamed, corner);
    check_corner(seamed, corner,
                 {named(seamed.vertex_attributes, "s")[vertex],
                  named(seamed.vertex_attributes, "t")[vertex]});
    check_corner(per_corner, corner, per_corner.texcoords[corner / 3][corner % 3]);
  }
}

BACKEND_TEST("cases: attributes of vertices and faces") {
  const Mesh mesh = split("vertex_attributes").mesh;
  for (std::size_t vertex = 0; vertex < 18; ++vertex) {
    const auto value = [&](const char* name) {
      return named(mesh.vertex_attributes, name)[vertex];
    };
    CHECK(value("red") == 255);
    CHECK(value("green") == 128 + 64 * mesh.position(vertex).z);
    CHECK(value("blue") == 7);
    CHECK(value("temperature") == doctest::Approx(10 + 4 * mesh.position(vertex).x));
  }
  const std::vector<Attribute> faces = split("face_labels").mesh.face_attributes;
  for (int label = 100; label < 108; ++label) {
    CHECK(std::ranges::count(std::get<Array<std::int32_t>>(named(faces, "label").values), label) ==
          4);
  }
  CHECK(std::ranges::count(std::get<Array<std::uint8_t>>(named(faces, "red").values), 255) == 16);
}

BACKEND_TEST("cases: non-manifold edges and vertices") {
  check_sizes(split("fin").mesh, 12, 12, 5.663119);
  CHECK(edge_census(split("fin").mesh).nonmanifold == 2);
  CHECK(has_vertex(split("fin").mesh, {0, 0, 1}));
  check_sizes(split("shared_edge").mesh, 17, 32, 1.710359);
  check_sizes(split("tetrahedron_with_fin").mesh, 13, 20, 1.292679);
  for (const char* name : {"fin", "shared_edge", "tetrahedron_with_fin"}) {
    CHECK(split(name).mesh.position(0) == case_mesh(name).position(0));
    CHECK(split(name).mesh.position(1) == case_mesh(name).position(1));
  }
  check_sizes(split("touching_soup").mesh, 20, 32, 0.6579754);

  const Mesh bowtie = split("bowtie").mesh;
  check_sizes(bowtie, 19, 32, 2.352258);
  CHECK(bowtie.position(0) == glm::dvec3(0));
  CHECK(near(bowtie.position(1), {0.4375, 0.1875, 0.1875}));
}

BACKEND_TEST("cases: doubles keep their precision far from the origin") {
  const Mesh mesh = split("georeferenced").mesh;
  CHECK(mesh.is_double());
  check_sizes(mesh, 18, 32, 0.04506873);
  CHECK(distance(mesh.position(0), {612345.742453125, 5432109.876, 321.5}) < 1e-9);
}
