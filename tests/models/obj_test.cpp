#include "models/mesh_text.hpp"

namespace rill::test {
namespace {

MeshFile read_obj(std::string_view text) { return read_mesh_bytes(text, "in.obj"); }

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

TEST_CASE("obj: a modeller's export") {
  const MeshFile file = read_mesh(case_file("two_materials.obj"));
  const Mesh& mesh = file.mesh;
  CHECK(mesh.vertex_count() == 5);
  CHECK(mesh.triangles == Array<Triangle>{{0, 1, 2}, {0, 2, 3}, {1, 4, 2}});
  CHECK(mesh.texcoords[1] == Texcoords{{{0, 0}, {0.5, 0.5}, {0, 0.5}}});
  CHECK(mesh.texcoords[2] == Texcoords{{{0.75, 0}, {1, 0}, {0.75, 0.5}}});
  CHECK(std::ranges::count(mesh.normals, glm::vec3(0, 0, 1)) == 5);
  CHECK(mesh.face_attributes ==
        std::vector<Attribute>{{"object", Array<std::int32_t>{0, 0, 0}, {"Sign"}},
                               {"material", Array<std::int32_t>{0, 0, 1}, {"old oak", "steel"}}});
  CHECK(mesh.annotations ==
        Annotations{{}, {"two materials.mtl"}, {"A square and a triangle, with a seam between."}});
  CHECK(file.not_read == Lines{"lines"});
  CHECK(read_obj(written(mesh, MeshFormat::obj)).mesh == mesh);
}

TEST_CASE("obj: continued lines, weights and remarks") {
  const Mesh plain = read_obj(square + "f 1 2 3 4").mesh;
  for (const char* face : {"f 1 2 \\\n3 \\\r\n 4\n", "# C:\\\nf 1 2 3 4 # quad\n",
                           "f 1/ 2// 3/0/0 -1\n", "s off\ng\nf 1 2 3 4\n"})
    CHECK(read_obj(square + face).mesh == plain);
  CHECK(read_obj("f 1 2 3 4\n" + replaced(square, "\n", " 1.0\n")).mesh == plain);
  CHECK(read_obj(replaced(square, "\n", " 2\n")).not_read == Lines{"vertex weights"});
  CHECK(read_obj(square + "what\n").notes ==
        Lines{R"(line 5: ignored lines that are not OBJ, first "what")"});
}

TEST_CASE("obj: colours as floats, bytes and ZBrush's paint") {
  const auto green = [](std::string_view text) {
    return read_obj(text).mesh.vertex_attributes.at(1);
  };
  CHECK(green("v 0 0 0 1 0.5 0\nv 1 0 0\n") == Attribute{"green", Array<float>{0.5, 1}});
  CHECK(green("v 0 0 0\nv 1 0 0 1 128 0\n") == Attribute{"green", Array<std::uint8_t>{255, 128}});
  CHECK(green("v 0 0 0\nv 1 0 0\n#MRGB ff102030\n#MRGB ff00a000\n") ==
        Attribute{"green", Array<std::uint8_t>{0x20, 0xa0}});
}

TEST_CASE("obj: a vertex's differing normals are averaged") {
  const MeshFile file =
      read_obj(square + "vn 1 0 0\nvn 0 1 0\nf 1//1 2//1 3//1\nf 1//2 3//2 4//2\n");
  CHECK(distance(file.mesh.normals[0], normalize(glm::vec3(1, 1, 0))) < 1e-6);
  CHECK(file.mesh.normals[3] == glm::vec3(0, 1, 0));
  CHECK(file.not_read.size() == 1);
}

TEST_CASE("obj: a missing vt costs only the texcoords") {
  const MeshFile file = read_obj(square + "vt 0 1\nf 1/1 2/1 3/2\n");
  CHECK(file.mesh.triangles.size() == 1);
  CHECK(file.mesh.texcoords.empty());
  CHECK(file.not_read == Lines{"texture coordinates"});
}

TEST_CASE("obj: errors") {
  check_refusals(square + "f 1 2 3\n",
                 {{"2 3", "2 5", "line 5: face 1 uses index 5, but there are 4 vertices"},
                  {"2 3", "2 -5", "line 5: face 1 uses index -5, but there are 4 vertices"},
                  {"2 3", "2 0", "line 5: face 1 uses index 0, but OBJ counts from 1"},
                  {"2 3", "2 3x", R"(line 5: face 1 has "3x" where a corner should be)"},
                  {"1 1 0", "1 1", "line 3: vertex 3 has fewer than three coordinates"},
                  {"1 1 0", "1 nan 0", "line 3: vertex 3 has y = nan, which is not finite"}},
                 "in.obj");
  CHECK(refusal_of("<html>\n", "in.obj") == R"(line 1: not an OBJ file: it starts with "<html>")");
}

TEST_CASE("obj: relative indices and names reach across blocks") {
  std::string text;
  constexpr unsigned count = 20'000;
  for (unsigned at = 0; at < count; ++at) {
    if (at % 7000 == 1) text += "g part" + std::to_string(at) + "\n";
    text += square + "vt " + std::to_string(at) + "\nf -4/-1 -3/-1 -2/-1 -1/-1\n";
  }
  const Mesh mesh = read_obj(text).mesh;
  REQUIRE(mesh.triangles.size() == 2 * count);
  CHECK(mesh.face_attributes.at(0).labels == Lines{"", "part1", "part7001", "part14001"});
  unsigned right = 0;
  for (unsigned at = 0; at < count; ++at) {
    const unsigned group = (at + 6999) / 7000;
    if (mesh.triangles[2 * at + 1] == Triangle(0, 2, 3) + 4 * at &&
        mesh.texcoords[2 * at + 1][2] == glm::vec2(at, 0) &&
        mesh.face_attributes[0][2 * at + 1] == group)
      ++right;
  }
  CHECK(right == count);
  CHECK(read_obj(written(mesh, MeshFormat::obj)).mesh == mesh);
}

TEST_CASE("obj: names and comments stay text") {
  Mesh mesh = dressed_mesh();
  mesh.face_attributes[0].labels = {"a\nf 1 2 3", "b\\ "};
  mesh.annotations = {{}, {"c\\"}, {"d\rv 0 0 0", "MRGB 00"}};
  const Mesh again = read_obj(written(mesh, MeshFormat::obj)).mesh;
  CHECK(geometry_of(again) == tetrahedron_mesh());
  CHECK(again.face_attributes.at(0).labels == Lines{"a f 1 2 3", "b/"});
  CHECK(again.annotations.comments == Lines{"d v 0 0 0", "MRGB 00"});
}

}  // namespace
}  // namespace rill::test
