#include "models/mesh_text.hpp"

namespace rill::test {
namespace {

// An L whose fan would fold, a face of two corners, and a triangle with no texcoords. Each corner's
// texcoords are its x and y.
const std::string polygons =
    "ply\nformat ascii 1.0\nelement vertex 6\n"
    "property float x\nproperty float y\nproperty float z\nproperty short id\n"
    "element face 3\nproperty list uchar float texcoord\n"
    "property list uchar int vertex_indices\nproperty uchar part\nend_header\n"
    "2 1 0 -1\n1 1 0 -2\n1 2 0 -3\n0 2 0 -4\n0 0 0 -5\n2 0 0 -6\n"
    "12 2 1 1 1 1 2 0 2 0 0 2 0 6 0 1 2 3 4 5 7\n4 2 1 1 1 2 0 1 8\n0 3 0 1 2 9\n";

TEST_CASE("ply attributes: values and texcoords are cut with their polygons") {
  const Mesh mesh = read_mesh_bytes(polygons).mesh;
  CHECK(mesh.vertex_attributes ==
        std::vector<Attribute>{{"id", Array<std::int16_t>{-1, -2, -3, -4, -5, -6}}});
  CHECK(mesh.face_attributes ==
        std::vector<Attribute>{{"part", Array<std::uint8_t>{7, 7, 7, 7, 9}}});
  REQUIRE(mesh.texcoords.size() == 5);
  for (int at = 0; at < 12; ++at)
    CHECK(mesh.texcoords[at / 3][at % 3] ==
          glm::vec2(mesh.position(mesh.triangles[at / 3][at % 3])));
  CHECK(mesh.texcoords[4] == Texcoords{});
}

TEST_CASE("ply attributes: a strip's values go to its triangles") {
  const std::string text =
      replaced(replaced(tetrahedron_text, "face 4", "tristrips 2\nproperty int part"),
               "3 0 1 2\n3 0 3 1\n3 1 3 2\n3 2 3 0\n", "5 4 0 1 2 3\n6 3 0 3 1\n");
  CHECK(read_mesh_bytes(text).mesh.face_attributes ==
        std::vector<Attribute>{{"part", Array<std::int32_t>{5, 5, 6}}});
}

TEST_CASE("ply attributes: a bad value costs only its property") {
  for (const char* bad : {"40000", "1.5", "n/a"}) {
    const MeshFile file = read_mesh_bytes(replaced(polygons, "-3", bad));
    CHECK(file.mesh.vertex_attributes.empty());
    CHECK(file.not_read == Lines{"vertex id"});
    CHECK(file.notes.at(0) == "line 15: vertex 2 has a bad value for id; left that property out");
  }
  CHECK(read_mesh_bytes(replaced(polygons, "-3", "-3.0")).mesh == read_mesh_bytes(polygons).mesh);

  const MeshFile file = read_mesh_bytes(replaced(polygons, "0 3 0 1 2", "2 0 0 3 0 1 2"));
  CHECK(file.mesh.texcoords.empty());
  CHECK(file.not_read == Lines{"face texcoord"});
}

TEST_CASE("ply attributes: normals need all three axes, and the rest is named") {
  const std::string text =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float "
      "z\n"
      "property double normal_z\nproperty double normal_y\nproperty double normal_x\n"
      "property int a\nproperty int a\nproperty list uchar int b\nend_header\n0 0 0 1 2 3 4 5 1 "
      "6\n";
  const MeshFile file = read_mesh_bytes(text);
  CHECK(file.mesh.normals == Array<glm::vec3>{{3, 2, 1}});
  CHECK(file.mesh.vertex_attributes == std::vector<Attribute>{{"a", Array<std::int32_t>{4}}});
  CHECK(file.not_read == Lines{"vertex a", "vertex b"});

  const Mesh partial = read_mesh_bytes(replaced(text, "normal_y", "c")).mesh;
  CHECK(partial.normals.empty());
  CHECK(partial.vertex_attributes.at(0) == Attribute{"normal_z", Array<double>{1}});
}

template <class... Types>
void add_extremes(std::vector<Attribute>& attributes) {
  (attributes.push_back({"a" + std::to_string(attributes.size()),
                         Array<Types>{std::numeric_limits<Types>::lowest(), 0, 1,
                                      std::numeric_limits<Types>::max()}}),
   ...);
}

TEST_CASE("ply attributes: every type reads back") {
  Mesh mesh = dressed_mesh();
  mesh.annotations.material_files.clear();
  mesh.face_attributes[0].labels.clear();
  for (auto* attributes : {&mesh.vertex_attributes, &mesh.face_attributes}) {
    add_extremes<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                 std::uint32_t, std::int64_t, std::uint64_t, float, double>(*attributes);
  }
  for (const auto format : {MeshFormat::ply, MeshFormat::ply_big_endian, MeshFormat::ply_ascii}) {
    CHECK(read_mesh_bytes(written(mesh, format)).mesh == mesh);
    CHECK(not_written(outline_of(mesh), format).empty());
  }
}

TEST_CASE("ply attributes: names and comments stay text") {
  Mesh mesh = tetrahedron_mesh();
  for (const char* name : {"X", "", "a b", "a\nb"})
    mesh.vertex_attributes.push_back({name, Array<float>{1, 2, 3, 4}});
  mesh.annotations = {{"a\rb"}, {}, {"one\nend_header\n", "\nTextureFile c"}};
  const Mesh again = read_mesh_bytes(written(mesh, MeshFormat::ply)).mesh;
  CHECK(geometry_of(again) == tetrahedron_mesh());
  CHECK(again.annotations == Annotations{{"a b"}, {}, {"one end-header", "#  TextureFile c"}});
  Lines names;
  for (const Attribute& each : again.vertex_attributes) names.push_back(each.name);
  CHECK(names == Lines{"X_", "_", "a_b", "a_b_"});
}

TEST_CASE("ply attributes: an element has up to 10,000 properties") {
  Mesh mesh = tetrahedron_mesh();
  mesh.vertex_attributes.resize(9997, {"a_red", Array<float>{1, 2, 3, 4}});
  const std::string bytes = written(mesh, MeshFormat::ply);
  CHECK(read_mesh_bytes(bytes).mesh.vertex_attributes.size() == 9997);
  CHECK(refusal_of(replaced(bytes, "element face", "property int more\nelement face")) ==
        "line 10004: element \"vertex\" is past the limit of 10,000 properties");
}

}  // namespace
}  // namespace rill::test
