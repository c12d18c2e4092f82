// Creases and kept boundaries, and the normals that they split.

#include "compare.hpp"
#include "meshes.hpp"
#include "oracle.hpp"
#include "support/backends.hpp"
#include "support/mesh_measures.hpp"

using namespace rill;
using namespace rill::test;
using opensubdiv::Rule;

namespace {

std::vector<Creases> kinds_of_creases(const Mesh& mesh) {
  return {{.edges = random_edges(mesh)}, {.angle = 37, .keep_boundary = true}};
}

/// The normals of a limit surface, each on the side of a given input face.
class ExpectedNormals {
 public:
  ExpectedNormals(const Mesh& mesh, int levels, const Creases& creases)
      : mesh_(in_double(mesh)),
        sharp_(sharp_of(mesh, creases)),
        rules_(opensubdiv::vertex_rules(mesh, sharp_)),
        grid_(expected_mesh(mesh, {levels}, creases)),
        normals_(opensubdiv::limit_normals(mesh_, std::max(levels, 1), sharp_)),
        smooth_edges_(faces_of_edges(mesh)) {
    std::erase_if(smooth_edges_, [](const auto& edge) { return edge.second.size() != 2; });
    for (const glm::uvec2 edge : sharp_.edges) smooth_edges_.erase(std::minmax(edge.x, edge.y));
  }

  bool accepts(const Place& place, glm::dvec3 normal) {
    const unsigned vertex = vertex_at(grid_, place.corner);
    const auto [entry, is_new] = known_.try_emplace({place.face, vertex});
    if (is_new) entry->second = normal_at(place, vertex);
    const std::optional<glm::dvec3>& expected = entry->second;
    const bool is_dart = vertex < rules_.size() && rules_[vertex] == Rule::dart;
    return std::abs(length(normal) - 1) < 1e-5 &&
           (!expected || distance(normal, *expected) < (is_dart ? 3e-3 : 5e-4));
  }

 private:
  std::optional<glm::dvec3> normal_at(const Place& place, unsigned vertex) const {
    if (vertex < rules_.size()) return normal_at_input_vertex(place.face, vertex);
    for (int corner = 0; corner < 3; ++corner) {
      const Triangle triangle = mesh_.triangles[place.face];
      const Ends side = std::minmax(triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]);
      if (place.weights[corner] > 1e-9 || smooth_edges_.contains(side)) continue;
      const std::size_t per_face = grid_.triangles.size() / mesh_.triangles.size();
      return converge(grid_, {&grid_.triangles[place.face * per_face], per_face}, vertex).normal;
    }
    return normals_[vertex];
  }

  /// Has no answer for crowded vertices, where refinement settles too slowly or on no plane.
  std::optional<glm::dvec3> normal_at_input_vertex(std::size_t face, unsigned vertex) const {
    if (rules_[vertex] == Rule::smooth) return normals_[vertex];
    const std::vector<Triangle> fan = sector(face, vertex);
    if (rules_[vertex] == Rule::fixed) {
      glm::dvec3 sum(0);
      for (const Triangle triangle : fan) sum += area_vector(mesh_, triangle);
      return normalize(sum);
    }
    if (fan.size() > (rules_[vertex] == Rule::dart ? 8 : 4)) return std::nullopt;
    return converge(mesh_, fan, vertex, sharp_.edges).normal;
  }

  /// The triangles that are reached from a face by turning about a vertex across smooth edges.
  std::vector<Triangle> sector(std::size_t first, unsigned vertex) const {
    std::vector<Triangle> fan{mesh_.triangles[first]};
    for (std::size_t at = 0; at < fan.size(); ++at) {
      for (int corner = 0; corner < 3; ++corner) {
        const auto edge = smooth_edges_.find(std::minmax(vertex, fan[at][corner]));
        if (edge == smooth_edges_.end()) continue;
        for (const std::size_t face : edge->second) {
          const Triangle next = mesh_.triangles[face];
          if (std::ranges::count(fan, next) == 0) fan.push_back(next);
        }
      }
    }
    return fan;
  }

  Mesh mesh_;
  opensubdiv::Sharp sharp_;
  std::vector<Rule> rules_;
  Mesh grid_;
  Array<glm::vec3> normals_;
  std::map<Ends, std::vector<std::size_t>> smooth_edges_;
  std::map<std::pair<std::size_t, unsigned>, std::optional<glm::dvec3>> known_;
};

/// `input` is `clean` or a soiled copy.
void check_normals(const Mesh& input, const Mesh& clean, int deepest, const Creases& creases = {}) {
  const unsigned faces_before = input.triangles.size() == clean.triangles.size() ? 0 : 1;
  std::map<int, ExpectedNormals> by_level;
  for (SubdivideOptions& options : every_mode(input, deepest)) {
    CAPTURE(mode_name(options));
    options.creases = creases;
    const Mesh plain = subdivide(bare(input), options).mesh;
    options.normals = input.normals.empty();
    const Subdivision result = subdivide(input, options);
    REQUIRE(result.mesh.normals.size() == result.mesh.vertex_count());
    CHECK(unmatched_triangles(result.mesh, plain, 0) == 0);

    const int levels = grid_of(options).levels;
    ExpectedNormals& expected = by_level.try_emplace(levels, clean, levels, creases).first->second;
    const std::vector<Place> places = places_of(result, clean, options, faces_before);
    int wrong_at_input_vertices = 0;
    int wrong_elsewhere = 0;
    for (std::size_t corner = 0; corner < places.size(); ++corner) {
      const Place& place = places[corner];
      if (expected.accepts(place, result.mesh.normals[vertex_at(result.mesh, corner)])) continue;
      ++(length(place.weights) > 1 - 1e-9 ? wrong_at_input_vertices : wrong_elsewhere);
    }
    CHECK(wrong_at_input_vertices == 0);
    CHECK(wrong_elsewhere == 0);
  }
}

std::size_t vertices_with_normals(const Mesh& mesh, int levels, const Creases& creases = {}) {
  return subdivide(mesh, {.refinement = Uniform{levels}, .creases = creases, .normals = true})
      .mesh.vertex_count();
}

}  // namespace

BACKEND_TEST("creases: uniform results equal OpenSubdiv's, with darts where they converge") {
  for (const NamedMesh& each : awkward_meshes()) {
    CAPTURE(each.name);
    for (const Creases& creases : kinds_of_creases(each.mesh)) {
      for (int levels = 1; each.mesh.triangles.size() << 2 * levels < 25'000; ++levels) {
        const Uniform grid{levels, (levels % 2 == 0) == creases.keep_boundary};
        CAPTURE(levels);
        CAPTURE(grid.limit);
        const Mesh ours =
            subdivide(each.mesh, {.refinement = grid, .creases = creases, .check = true}).mesh;
        const Mesh theirs = expected_mesh(each.mesh, grid, creases);
        const double tolerance = 1e-6 * diagonal(each.mesh);
        CHECK(ours.vertex_count() == theirs.vertex_count());
        CHECK(unmatched_triangles(ours, theirs, tolerance) == 0);
        CHECK(distance(ours.position(2), theirs.position(2)) <= tolerance);
      }
    }
  }
}

BACKEND_TEST("creases: adaptive results are on the creased surface, and meet their criterion") {
  for (const NamedMesh& each : awkward_meshes()) {
    CAPTURE(each.name);
    const double size = diagonal(each.mesh);
    const int levels = each.mesh.triangles.size() < 100 ? 4 : 2;
    for (const Creases& creases : kinds_of_creases(each.mesh)) {
      CAPTURE(creases.keep_boundary);
      const auto with = [&](const Adaptive& adaptive) {
        return subdivide(each.mesh, {.refinement = adaptive, .creases = creases, .check = true})
            .mesh;
      };
      const Mesh limit = expected_mesh(each.mesh, {levels + 1, true}, creases);
      CHECK(unmatched_vertices(with({.max_level = levels}), limit, 1e-6 * size) == 0);
      CHECK(longest_edge(with({Criterion::edge_length, percent(4)})) <= 0.04 * size);
      CHECK(points_beyond(limit, with({.bound = percent(0.1)}), 0.001 * size) == 0);
    }
  }
}

BACKEND_TEST("creases: are named by the vertices as given, and found once the mesh is clean") {
  const Mesh clean = sample_mesh("icosahedron");
  for (const bool is_soup : {false, true}) {
    CAPTURE(is_soup);
    const Mesh dirty = soiled(clean, is_soup);
    Creases given;
    Creases meant;
    // The first of these faces is flipped.
    for (const unsigned face : {2, 6, 11, 19}) {
      given.edges.emplace_back(dirty.triangles[face + 1]);
      meant.edges.emplace_back(clean.triangles[face]);
    }
    // Neighbouring normals differ by 41.8 degrees.
    for (const double angle : {41.0, 42.5}) {
      given.angle = meant.angle = angle;
      CHECK(unmatched_triangles(subdivide(dirty, {Uniform{2}, given}).mesh,
                                expected_mesh(clean, {2}, meant), 1e-5) == 0);
    }
  }
  // A seam is no border.
  CHECK(unmatched_triangles(subdivide(as_soup(clean), {Uniform{2}, {.keep_boundary = true}}).mesh,
                            expected_mesh(clean, {2}), 1e-5) == 0);
}

BACKEND_TEST("creases: the angle runs from 0 to 180, and a pair must be an edge") {
  const Mesh cube = case_mesh("sharp_cube");
  const auto area = [&](const Creases& creases) {
    return total_area(subdivide(cube, {Uniform{1}, creases}).mesh);
  };
  CHECK(area({.angle = 0}) == doctest::Approx(6));
  CHECK(area({.angle = 180}) == doctest::Approx(3.059273));
  CHECK(area({.edges = {{0, 1}, {1, 0}, {0, 1}}}) == area({.edges = {{0, 1}}}));
  for (const double angle : {-1.0, 180.5, double{NAN}}) {
    CHECK_THROWS_AS(area({.angle = angle}), ArgumentError);
  }
  for (const glm::uvec2 pair : {glm::uvec2(0, 7), glm::uvec2(3, 3), glm::uvec2(0, 8)}) {
    CHECK_THROWS_AS(area({.edges = {{0, 1}, pair}}), ArgumentError);
  }
}

BACKEND_TEST("normals: are those of the limit surface") {
  check_normals(in_double(bipyramid(3)), bipyramid(3), 6);
  check_normals(bipyramid(24), bipyramid(24), 2);
  for (const Mesh& mesh :
       {sample_mesh("leaf"), case_mesh("bowtie"), case_mesh("fin"), case_mesh("shared_edge")}) {
    CAPTURE(mesh.triangles.size());
    check_normals(mesh, mesh, 2);
  }
}

BACKEND_TEST("normals: each side of a crease has its own") {
  for (const Mesh& mesh : {sample_mesh("icosahedron"), sample_mesh("leaf")}) {
    CAPTURE(mesh.triangles.size());
    for (const Creases& creases : kinds_of_creases(mesh)) {
      CAPTURE(creases.keep_boundary);
      check_normals(mesh, mesh, mesh.triangles.size() < 50 ? 3 : 2, creases);
    }
  }
  check_normals(in_double(bipyramid(7)), bipyramid(7), 5, {.edges = {{0, 2}}});
}

BACKEND_TEST("normals: replace stale ones, across seams and flipped faces") {
  for (Mesh mesh : {soiled(bipyramid(7), true), soiled(seamed_bipyramid(7), false)}) {
    mesh.normals = Array<glm::vec3>(mesh.vertex_count());
    float turn = 0;
    for (glm::vec3& normal : mesh.normals) normal = {std::cos(++turn), 0, 0.5};
    check_normals(mesh, bipyramid(7), 2);
    const Mesh result = subdivide(mesh, {Uniform{1}}).mesh;
    CHECK(result.vertex_count() == (mesh.vertex_attributes.empty() ? 30 : 30 + 14));
  }
}

BACKEND_TEST("normals: split vertices only where the surface is sharp") {
  for (int levels = 0; levels <= 5; ++levels) {
    CAPTURE(levels);
    const std::size_t n = 1U << levels;
    CHECK(vertices_with_normals(case_mesh("octahedron"), levels) == 4 * n * n + 2);
    CHECK(vertices_with_normals(case_mesh("octahedron"), levels, {.edges = {{0, 1}}}) ==
          4 * n * n + 2 + n - 1);
    CHECK(vertices_with_normals(case_mesh("sharp_cube"), levels, {.angle = 30}) ==
          6 * (n + 1) * (n + 1));
    CHECK(vertices_with_normals(case_mesh("bowtie"), levels) == 2 * (2 * n * n + 2));
    CHECK(vertices_with_normals(case_mesh("fin"), levels) == 3 * (n + 1) * (n + 2) / 2);
  }
}

BACKEND_TEST("normals: at a flat sheet's vertex it points up, even where the limit surface folds") {
  // The two inner spokes are short, and the boundary bends towards them.
  const Mesh mesh =
      make_mesh({{0, 0, 0}, {1, 0.5, 0}, {0.01, 0.02, 0}, {-0.01, 0.02, 0}, {-1, 0.5, 0}},
                {{0, 1, 2}, {0, 2, 3}, {0, 3, 4}});
  const Mesh result = subdivide(mesh, {.refinement = Uniform{0}, .normals = true}).mesh;
  CHECK(result.normals[0] == glm::vec3(0, 0, 1));
}
