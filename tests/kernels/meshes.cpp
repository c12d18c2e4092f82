#include "meshes.hpp"

#include "support/files.hpp"
#include "support/mesh_measures.hpp"

#include <rill/models/mesh_file.hpp>

#include <numbers>
#include <random>
#include <stdexcept>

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

template <class T>
Array<T> picked(const Array<T>& values, const std::vector<unsigned>& places) {
  Array<T> result(values.empty() ? 0 : places.size());
  for (std::size_t at = 0; at < result.size(); ++at) result[at] = values[places[at]];
  return result;
}

/// Copies of these vertices and faces, with all that they carry. The triangles are not renumbered.
Mesh picked(Mesh mesh, const std::vector<unsigned>& vertices, const std::vector<unsigned>& faces) {
  const auto pick = [](auto& variant, const std::vector<unsigned>& places) {
    std::visit([&](auto& values) { values = picked(values, places); }, variant);
  };
  pick(mesh.positions, vertices);
  mesh.normals = picked(mesh.normals, vertices);
  for (Attribute& attribute : mesh.vertex_attributes) pick(attribute.values, vertices);
  mesh.triangles = picked(mesh.triangles, faces);
  mesh.texcoords = picked(mesh.texcoords, faces);
  for (Attribute& attribute : mesh.face_attributes) pick(attribute.values, faces);
  return mesh;
}

std::vector<unsigned> numbers_below(std::size_t count) {
  std::vector<unsigned> numbers(count);
  for (unsigned at = 0; at < count; ++at) numbers[at] = at;
  return numbers;
}

/// One of 256 values from `low` on for each element.
template <class T>
Array<T> noise(std::mt19937& random, std::size_t count, T low, T step) {
  Array<T> values(count);
  for (T& value : values) value = static_cast<T>(low + step * static_cast<T>(random() % 256));
  return values;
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

Mesh bare(const Mesh& mesh) { return {mesh.positions, mesh.triangles}; }

Mesh decorated(const Mesh& mesh) {
  std::mt19937 random(2);
  const std::size_t vertices = mesh.vertex_count();
  const std::size_t faces = mesh.triangles.size();
  Mesh result = bare(mesh);
  result.vertex_attributes = {{"heat", noise<float>(random, vertices, -1, 0.01F)},
                              {"s", noise<float>(random, vertices, 0, 0.003F)},
                              {"red", noise<std::uint8_t>(random, vertices, 0, 1)},
                              {"bone", noise<std::int32_t>(random, vertices, -2'000'000'001, 7)},
                              {"depth", noise<double>(random, vertices, 1e6, 0.01)},
                              {"diffuse_green", noise<std::uint16_t>(random, vertices, 0, 257)},
                              {"t", noise<float>(random, vertices, 0, 0.003F)}};
  result.face_attributes = {{"quality", noise<double>(random, faces, 0, 0.1)},
                            {"part", Array<std::uint32_t>(numbers_below(faces))}};
  result.texcoords = Array<Texcoords>(faces);
  for (Texcoords& corners : result.texcoords) {
    const Array<float> values = noise<float>(random, 6, 0, 0.003F);
    corners = {{{values[0], values[1]}, {values[2], values[3]}, {values[4], values[5]}}};
  }
  result.annotations = {{"my skin.png"}, {"skin.mtl"}, {"in metres"}};
  return result;
}

Mesh seamed_bipyramid(unsigned valence) {
  const Mesh whole = decorated(bipyramid(valence));
  std::vector<unsigned> vertices = numbers_below(valence + 2);
  for (unsigned at = 0; at < valence; ++at) vertices.push_back(2 + at);
  Mesh mesh = picked(whole, vertices, numbers_below(whole.triangles.size()));
  for (std::size_t face = 1; face < mesh.triangles.size(); face += 2) {
    mesh.triangles[face] += Triangle(0, valence, valence);
  }
  for (std::size_t at = 0; at < 4; ++at) {
    std::visit(
        [&](auto& values) {
          for (std::size_t copy = valence + 2; copy < values.size(); ++copy) values[copy] += 100;
        },
        mesh.vertex_attributes[at].values);
  }
  return mesh;
}

Mesh soiled(const Mesh& mesh, bool is_soup) {
  std::vector<unsigned> faces = numbers_below(mesh.triangles.size());
  faces.insert(faces.begin(), faces.back());
  faces.push_back(0);
  std::vector<unsigned> vertices = numbers_below(is_soup ? 0 : mesh.vertex_count());
  vertices.insert(vertices.begin(), 2);
  for (std::size_t face = 1; is_soup && face < faces.size(); ++face) {
    const Triangle triangle = mesh.triangles[faces[face]];
    vertices.insert(vertices.end(), {triangle.x, triangle.y, triangle.z});
  }

  Mesh result = picked(mesh, vertices, faces);
  result.triangles[0] = {1, 1, 2};
  for (unsigned face = 1; face < faces.size(); ++face) {
    Triangle& triangle = result.triangles[face];
    triangle = (is_soup ? Triangle(0, 1, 2) + 3 * (face - 1) : triangle) + 1U;
    if (face % 5 != 3) continue;
    std::swap(triangle.x, triangle.y);
    if (!mesh.texcoords.empty()) std::swap(result.texcoords[face][0], result.texcoords[face][1]);
  }
  return result;
}

const Attribute& named(const std::vector<Attribute>& attributes, std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  if (found == attributes.end()) throw std::out_of_range("no attribute " + std::string(name));
  return *found;
}

std::vector<glm::uvec2> random_edges(const Mesh& mesh) {
  std::mt19937 random(3);
  std::vector<glm::uvec2> edges;
  for (const auto& [ends, faces] : faces_of_edges(mesh)) {
    if (faces.size() != 2 || random() % 4 != 0) continue;
    edges.emplace_back(ends.first, ends.second);
    if (edges.size() % 2 == 0) edges.back() = {ends.second, ends.first};
  }
  return edges;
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
