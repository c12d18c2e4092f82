#include "models/mesh_text.hpp"

#include <assimp/scene.h>

#include <assimp/Importer.hpp>

namespace rill::test {
namespace {

// The values at each corner of each triangle, for those kinds that a file has.
struct CornerValues {
  std::vector<glm::vec3> positions, normals, colours, uvs;
};

CornerValues read_by_assimp(const Mesh& mesh, const char* name, bool is_ascii = false) {
  const TemporaryFolder folder;
  write_mesh(folder / name, mesh, output_format(name, is_ascii));
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(folder / name, 0);
  REQUIRE_MESSAGE(scene != nullptr, std::string(importer.GetErrorString()));

  CornerValues values;
  const auto add = [](std::vector<glm::vec3>& to, const auto* from, unsigned at) {
    if (from != nullptr) to.emplace_back(from[at][0], from[at][1], from[at][2]);
  };
  for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
    for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) {
      for (const unsigned vertex : std::span(face.mIndices, face.mNumIndices)) {
        add(values.positions, part->mVertices, vertex);
        add(values.normals, part->mNormals, vertex);
        add(values.colours, part->mColors[0], vertex);
        add(values.uvs, part->mTextureCoords[0], vertex);
      }
    }
  }
  return values;
}

CornerValues expected_of(const Mesh& mesh) {
  CornerValues values;
  const std::vector<Attribute>& columns = mesh.vertex_attributes;
  for (int at = 0; at < 12; ++at) {
    const unsigned vertex = mesh.triangles[at / 3][at % 3];
    values.positions.emplace_back(mesh.position(vertex));
    values.normals.push_back(mesh.normals[vertex]);
    values.colours.emplace_back(
        glm::dvec3(columns[0][vertex], columns[1][vertex], columns[2][vertex]) / 255.0);
    const glm::vec2 of_vertex(columns[3][vertex], columns[4][vertex]);
    values.uvs.emplace_back(mesh.texcoords.empty() ? of_vertex : mesh.texcoords[at / 3][at % 3], 0);
  }
  return values;
}

bool are_close(const std::vector<glm::vec3>& a, const std::vector<glm::vec3>& b, float scale = 1) {
  return std::ranges::equal(
      a, b, [&](glm::vec3 p, glm::vec3 q) { return distance(p / scale, q) < 1e-5; });
}

void check_all(const CornerValues& found, const Mesh& mesh) {
  const CornerValues expected = expected_of(mesh);
  CHECK(are_close(found.positions, expected.positions));
  CHECK(are_close(found.normals, expected.normals));
  CHECK(are_close(found.colours, expected.colours));
  CHECK(are_close(found.uvs, expected.uvs));
}

TEST_CASE("assimp: reads our values at vertices") {
  Mesh mesh = dressed_mesh();
  mesh.texcoords = {};
  SUBCASE("binary PLY") { check_all(read_by_assimp(mesh, "a.ply"), mesh); }
  SUBCASE("ASCII PLY") { check_all(read_by_assimp(mesh, "a.ply", true), mesh); }
  SUBCASE("OBJ") { check_all(read_by_assimp(mesh, "a.obj"), mesh); }
}

// It reads whatever follows a normal one value out of step, and leaves colours on the file's scale.
TEST_CASE("assimp: reads our OFF") {
  Mesh mesh = dressed_mesh();
  mesh.texcoords = {};
  const CornerValues expected = expected_of(mesh);
  CHECK(are_close(read_by_assimp(mesh, "a.off").normals, expected.normals));
  mesh.normals = {};
  const CornerValues found = read_by_assimp(mesh, "a.off");
  CHECK(are_close(found.positions, expected.positions));
  CHECK(are_close(found.colours, expected.colours, 255));
  CHECK(are_close(found.uvs, expected.uvs));
}

TEST_CASE("assimp: reads our texcoords") {
  Mesh mesh = dressed_mesh();
  check_all(read_by_assimp(mesh, "a.obj"), mesh);

  // In PLY it keeps one pair for each vertex, so no vertex is shared here.
  const CornerValues expected = expected_of(mesh);
  const Mesh soup{Array<glm::vec3>(expected.positions),
                  {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {9, 10, 11}},
                  {},
                  mesh.texcoords};
  for (const bool is_ascii : {false, true})
    CHECK(are_close(read_by_assimp(soup, "a.ply", is_ascii).uvs, expected.uvs));
}

TEST_CASE("assimp: reads our facets") {
  for (const bool is_ascii : {false, true}) {
    const CornerValues found = read_by_assimp(dressed_mesh(), "a.stl", is_ascii);
    CHECK(are_close(found.positions, expected_of(dressed_mesh()).positions));
    CHECK(found.normals.at(0) == glm::vec3(0, 0, -1));
  }
}

}  // namespace
}  // namespace rill::test
