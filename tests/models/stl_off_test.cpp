#include "models/mesh_text.hpp"

namespace rill::test {
namespace {

using namespace std::string_literals;

const Mesh two_facets{
    Array<glm::vec3>{{0, 0, 0}, {1.5, 0, 0}, {0, 0.25, 0}, {2, 0, 0}, {3, 0, 0}, {2, 1, 0}},
    {{0, 1, 2}, {3, 4, 5}}};

TEST_CASE("stl: text with several solids") {
  const MeshFile file = read_mesh(case_file("two_solids.stl"));
  CHECK(file.format == MeshFormat::stl_ascii);
  CHECK(geometry_of(file.mesh) == two_facets);
  CHECK(file.mesh.normals.empty());
  CHECK(file.mesh.face_attributes ==
        std::vector<Attribute>{{"object", Array<std::int32_t>{0, 1}, {"left part", "right"}}});
  CHECK(file.notes.empty());
}

TEST_CASE("stl: damaged text") {
  const std::string text = read_bytes(case_file("two_solids.stl"));
  check_refusals(
      text,
      {{"VERTEX 3 0 0", "", "line 16: facet 1 has 2 vertices, not 3"},
       {"VERTEX 3 0 0", "VERTEX 3 0", "line 14: facet 1 has fewer than three coordinates"},
       {"solid left", "left", R"(line 1: not an STL file: it starts with "left part")"}},
      "in.stl");
  CHECK(refusal_of(text.substr(0, text.find("VERTEX 3")), "in.stl") ==
        "line 13: facet 1 has 1 vertices, not 3");
  CHECK(read_mesh_bytes(text.substr(0, text.find("endsolid")), "in.stl").notes ==
        Lines{"line 8: the last line is not endsolid, so the file may be cut short"});
}

TEST_CASE("stl: binary, whatever its header says") {
  const std::string bytes = written(two_facets, MeshFormat::stl);
  CHECK(bytes.size() == 184);
  CHECK(bytes.substr(80, 16) == "\2\0\0\0\0\0\0\0\0\0\0\0\0\0\x80\x3f"s);
  for (const std::string start : {"solid part\n", "BZh", "ply\n"}) {
    for (const char* name : {"in.stl", "in"})
      CHECK(read_mesh_bytes(start + bytes.substr(start.size()), name).mesh == two_facets);
  }
  const std::string solid = "solid" + bytes.substr(5);
  CHECK(read_mesh_bytes(solid + "\r\n", "in.stl").notes ==
        Lines{"byte 184: ignored 2 bytes after the last facet"});
  CHECK(read_mesh_bytes(replaced(solid, "\2", "\0"s), "in.stl").mesh == two_facets);
  check_refusals(solid,
                 {{"\2\0\0\0"s, "\xff\xff\xff\xff",
                   "byte 184: the data ends inside facet 2 (counting from 0) of 4294967295"},
                  {"\xc0\x3f", "\xc0\x7f", "byte 84: facet 0 has a coordinate that is not finite"}},
                 "in.stl");
}

TEST_CASE("off: colours of vertices and faces") {
  const MeshFile file = read_mesh(case_file("coloured.off"));
  CHECK(file.mesh.triangles == Array<Triangle>{{0, 1, 2}, {0, 2, 3}, {1, 4, 2}});
  CHECK(file.mesh.vertex_attributes.at(3) ==
        Attribute{"alpha", Array<std::uint8_t>{255, 255, 255, 40, 0}});
  CHECK(file.mesh.face_attributes.at(2) == Attribute{"blue", Array<float>{0.75, 0.75, 1}});
  CHECK(file.mesh.annotations.comments == Lines{"A square and a triangle."});
  CHECK(file.not_read.empty());
  CHECK(read_mesh_bytes(written(file.mesh, MeshFormat::off), "in.off").mesh.face_attributes.at(2) ==
        file.mesh.face_attributes.at(2));
}

TEST_CASE("off: headers") {
  const std::string text = written(tetrahedron_mesh(), MeshFormat::off);
  for (const char* start : {"OFF\n4 4 0", "OFF 4 4 6", "OFF4 4 0", "4 4 0", "off\n\n4 4"})
    CHECK(read_mesh_bytes(replaced(text, "OFF\n4 4 0", start), "in.off").mesh ==
          tetrahedron_mesh());
  check_refusals(text,
                 {{"4 4 0", "4 9000000000000000000",
                   "line 11: the data ends before face 4 (counting from 0) of 9000000000000000000"},
                  {"4 4 0", "4 -4", R"(line 2: "4 -4" is not the counts of vertices and faces)"},
                  {"OFF", "4OFF", R"(line 1: only three-dimensional OFF can be read, not "4OFF")"},
                  {"OFF", "OFF BINARY", "line 1: binary OFF cannot be read; save it as text"},
                  {"OFF", "NOFF", "line 3: vertex 0 has fewer values than the header calls for"},
                  {"3 1 3 2", "3 1 3", "line 9: face 2 has fewer than its 3 corners"},
                  {"3 1 3 2", "3 1 4 2", "line 9: face 2 uses index 4, but there are 4 vertices"}},
                 "in.off");
}

TEST_CASE("off: normals, colours and UVs come in that order") {
  const Mesh mesh = dressed_mesh();
  const std::string text = written(mesh, MeshFormat::off);
  CHECK(text.starts_with("STCNOFF\n4 4 0\n0 0 0 1 0 0 255 0 0 255 0 1\n"));
  Mesh again = read_mesh_bytes(text, "in.off").mesh;
  again.vertex_attributes.erase(again.vertex_attributes.begin() + 3);
  CHECK(again.vertex_attributes == mesh.vertex_attributes);
  CHECK(again.normals == mesh.normals);
  CHECK(again.annotations.comments == mesh.annotations.comments);
}

}  // namespace
}  // namespace rill::test
