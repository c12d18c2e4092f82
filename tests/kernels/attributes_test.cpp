#include "compare.hpp"
#include "meshes.hpp"
#include "oracle.hpp"
#include "support/backends.hpp"
#include "support/mesh_measures.hpp"

using namespace rill;
using namespace rill::test;

namespace {

/// A result, and where its corners lie on the mesh that it came from.
struct Traced {
  Mesh source;  ///< clean but for its seams
  SubdivideOptions options;
  Mesh mesh;
  std::vector<Place> places;

  /// How many corners have a value that `is_right` rejects, given that and the place.
  template <class IsRight>
  int count_wrong(std::string_view name, const IsRight& is_right) const {
    const Attribute& values = named(mesh.vertex_attributes, name);
    REQUIRE(values.size() == mesh.vertex_count());
    int wrong = 0;
    for (std::size_t corner = 0; corner < places.size(); ++corner) {
      if (!is_right(values[vertex_at(mesh, corner)], places[corner])) ++wrong;
    }
    return wrong;
  }

  /// Holds an attribute against the x of a mesh with these triangles that has it for x.
  int wrong_by_loop(std::string_view name, const Mesh& topology, double tolerance) const {
    const Attribute& values = named(source.vertex_attributes, name);
    Array<glm::dvec3> graph(topology.vertex_count());
    for (unsigned at = 0; at < graph.size(); ++at) graph[at] = {values[at], at, at * at};
    const Mesh grid = expected_mesh({graph, topology.triangles}, grid_of(options), options.creases);
    return count_wrong(name, [&](double value, const Place& place) {
      return std::abs(value - grid.position(vertex_at(grid, place.corner)).x) <= tolerance;
    });
  }

  glm::dvec3 at_corners(std::string_view name, const Place& place) const {
    const Attribute& values = named(source.vertex_attributes, name);
    const Triangle triangle = source.triangles[place.face];
    return {values[triangle.x], values[triangle.y], values[triangle.z]};
  }

  int wrong_linearly(std::string_view name) const {
    return count_wrong(name, [&](double value, const Place& place) {
      return std::abs(value - dot(place.weights, at_corners(name, place))) <=
             1e-6 * (1 + std::abs(value));
    });
  }

  int wrong_labels(std::string_view name) const {
    return count_wrong(name, [&](double value, const Place& place) {
      const glm::dvec3 weights = place.weights;
      const double most = std::max({weights.x, weights.y, weights.z});
      return std::ranges::any_of(std::array{0, 1, 2}, [&](int corner) {
        return weights[corner] > most - 1e-9 && at_corners(name, place)[corner] == value;
      });
    });
  }

  int wrong_texcoords() const {
    REQUIRE(mesh.texcoords.size() == mesh.triangles.size());
    int wrong = 0;
    for (std::size_t corner = 0; corner < places.size(); ++corner) {
      const auto [a, b, c] = source.texcoords[places[corner].face];
      const glm::vec3 weights = places[corner].weights;
      const glm::vec2 expected = weights.x * a + weights.y * b + weights.z * c;
      if (!(distance(mesh.texcoords[corner / 3][corner % 3], expected) < 1e-6)) ++wrong;
    }
    return wrong;
  }

  int wrong_on_faces(std::string_view name) const {
    const Attribute& values = named(mesh.face_attributes, name);
    REQUIRE(values.size() == mesh.triangles.size());
    int wrong = 0;
    for (std::size_t face = 0; face < values.size(); ++face) {
      if (values[face] != named(source.face_attributes, name)[places[3 * face].face]) ++wrong;
    }
    return wrong;
  }
};

/// Subdivides `input`, which is `source` or a soiled copy, in every mode. `whole` is `source` with
/// its seams closed.
void check_attributes(const Mesh& input, const Mesh& source, const Mesh& whole, int deepest,
                      const Creases& creases = {}) {
  const unsigned faces_before = input.triangles.size() == source.triangles.size() ? 0 : 1;
  for (SubdivideOptions& options : every_mode(input, deepest)) {
    CAPTURE(mode_name(options));
    options.creases = creases;
    const Subdivision result = subdivide(input, options);
    const Traced traced{source, options, result.mesh,
                        places_of(result, whole, options, faces_before)};
    CHECK(traced.wrong_by_loop("heat", source, 1e-4) == 0);
    CHECK(traced.wrong_by_loop("red", source, 0.501) == 0);
    CHECK(traced.wrong_by_loop("depth", whole, 1e-5) == 0);
    CHECK(traced.wrong_by_loop("diffuse_green", whole, 0.55) == 0);
    CHECK(traced.wrong_linearly("s") == 0);
    CHECK(traced.wrong_linearly("t") == 0);
    CHECK(traced.wrong_labels("bone") == 0);
    CHECK(traced.wrong_texcoords() == 0);
    CHECK(traced.wrong_on_faces("quality") == 0);
    CHECK(traced.wrong_on_faces("part") == 0);

    const Mesh plain = subdivide(bare(input), options).mesh;
    CHECK(unmatched_triangles(result.mesh, plain, 0) == 0);
    if (source.vertex_count() == whole.vertex_count()) {
      CHECK(result.mesh.vertex_count() == plain.vertex_count());
    }
  }
}

std::pair<double, double> range_of(const Attribute& values) {
  std::pair range(values[0], values[0]);
  for (std::size_t at = 0; at < values.size(); ++at) {
    range = {std::min(range.first, values[at]), std::max(range.second, values[at])};
  }
  return range;
}

}  // namespace

BACKEND_TEST("attributes: each kind follows its rule") {
  const Mesh closed = decorated(bipyramid(5));
  check_attributes(closed, closed, closed, 6);
  for (const Mesh& shape : {sample_mesh("leaf"), case_mesh("tetrahedron_with_fin"),
                            case_mesh("bowtie"), in_double(bipyramid(24))}) {
    CAPTURE(shape.triangles.size());
    const Mesh mesh = decorated(shape);
    check_attributes(mesh, mesh, mesh, 2);
  }
}

BACKEND_TEST("attributes: creases and kept boundaries bind them as they do positions") {
  const Mesh mesh = decorated(sample_mesh("leaf"));
  check_attributes(mesh, mesh, mesh, 3, {.edges = random_edges(mesh), .keep_boundary = true});
}

BACKEND_TEST("attributes: a seam is a boundary only for those that differ across it") {
  const Mesh mesh = seamed_bipyramid(5);
  check_attributes(mesh, mesh, bipyramid(5), 5);
  for (const int levels : {0, 1, 4}) {
    CHECK(subdivide(mesh, {Uniform{levels}}).mesh.vertex_count() ==
          (5U << 2 * levels) + 2 + (5U << levels));
  }
}

BACKEND_TEST("attributes: survive cleaning") {
  for (const Mesh& source : {decorated(bipyramid(7)), seamed_bipyramid(7)}) {
    for (const bool is_soup : {false, true}) {
      CAPTURE(source.vertex_count());
      CAPTURE(is_soup);
      check_attributes(soiled(source, is_soup), source, bipyramid(7), 3);
    }
  }
}

BACKEND_TEST("attributes: a seam that ends does not crack, and stays where it is") {
  const Mesh whole = decorated(sample_mesh("icosahedron"));
  Mesh mesh = soiled(whole, true);
  // One corner of one face differs, so that its two edges are seams.
  const unsigned odd_one = mesh.triangles[2].x;
  std::get<Array<float>>(mesh.vertex_attributes[0].values)[odd_one] = 1000;
  for (const SubdivideOptions& options : every_mode(mesh, 3)) {
    CAPTURE(mode_name(options));
    const Subdivision result = subdivide(mesh, options);
    CHECK(unmatched_triangles(result.mesh, subdivide(bare(mesh), options).mesh, 0) == 0);
    CHECK(edge_census(result.mesh).boundary > 0);
    const Traced traced{whole, options, result.mesh, places_of(result, whole, options, 1)};
    CHECK(traced.wrong_by_loop("depth", whole, 1e-5) == 0);
    CHECK(range_of(named(result.mesh.vertex_attributes, "heat")).second > 100);
  }
}

BACKEND_TEST("attributes: keep their names, types, labels and extreme values") {
  Mesh mesh = decorated(bipyramid(3));
  const auto add = [&]<class T>(const char* name, T value) {
    mesh.vertex_attributes.push_back({name, Array<T>(std::vector(5, value))});
  };
  add("alpha", std::numeric_limits<std::uint32_t>::max());
  add("blue", std::int8_t{-128});
  add("id", std::numeric_limits<std::uint64_t>::max() - 1);
  mesh.vertex_attributes.back().labels = {"none"};
  mesh.face_attributes.back().labels = {"a", "b", "c", "d", "e", "f"};
  const Mesh blank = outline_of(mesh).blank;
  for (const char* name : {"nx", "ny", "nz"}) {
    mesh.face_attributes.push_back({name, Array<float>(std::vector(6, 0.5F))});
  }

  for (const SubdivideOptions& options : every_mode(mesh, 2)) {
    CAPTURE(mode_name(options));
    const Mesh result = subdivide(mesh, options).mesh;
    CHECK(outline_of(result).blank == blank);
    CHECK(result.normals.empty());
    CHECK(range_of(named(result.vertex_attributes, "alpha")).first == 4'294'967'295.0);
    CHECK(range_of(named(result.vertex_attributes, "blue")).second == -128);
    const auto& ids = std::get<Array<std::uint64_t>>(named(result.vertex_attributes, "id").values);
    CHECK(std::ranges::count(ids, UINT64_MAX - 1) == result.vertex_count());
  }
  CHECK(subdivide(mesh, {Uniform{1}}).input_faces.empty());
}

BACKEND_TEST("attributes: go with the triangles where cracks are left or shown") {
  const Mesh source = seamed_bipyramid(5);
  for (const Cracks cracks : {Cracks::leave_open, Cracks::only_repairs}) {
    const SubdivideOptions options{
        .refinement = Adaptive{Criterion::edge_length, percent(4), 4, cracks}, .input_faces = true};
    const Subdivision result = subdivide(source, options);
    const Traced traced{source, options, result.mesh, places_of(result, bipyramid(5), options)};
    CHECK_FALSE(traced.places.empty());
    CHECK(traced.wrong_by_loop("heat", source, 1e-4) == 0);
    CHECK(traced.wrong_texcoords() == 0);
    CHECK(traced.wrong_on_faces("part") == 0);
  }
}

BACKEND_TEST("attributes: one of the wrong length is refused") {
  const auto check_refused = [](const std::function<void(Mesh&)>& damage) {
    Mesh mesh = decorated(bipyramid(3));
    damage(mesh);
    CHECK_THROWS_AS(subdivide(mesh, {Uniform{1}}), ArgumentError);
    CHECK_THROWS_AS(subdivide(mesh), ArgumentError);
  };
  check_refused([](Mesh& mesh) { mesh.vertex_attributes[0].values = Array<float>{1, 2}; });
  check_refused([](Mesh& mesh) { mesh.face_attributes[0] = mesh.vertex_attributes[0]; });
  check_refused([](Mesh& mesh) { mesh.normals = {glm::vec3(1, 0, 0)}; });
  check_refused([](Mesh& mesh) { mesh.texcoords = Array<Texcoords>(7); });
}
