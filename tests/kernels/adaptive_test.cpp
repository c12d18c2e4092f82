#include "compare.hpp"
#include "meshes.hpp"
#include "oracle.hpp"
#include "support/backends.hpp"
#include "support/mesh_measures.hpp"
#include "support/ply_index.hpp"

#include <bench/opensubdiv.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/models/mesh_file.hpp>

using namespace rill;
using namespace rill::test;

namespace {

Mesh refined(const Mesh& mesh, Criterion criterion, double percentage) {
  return subdivide(mesh, {.refinement = Adaptive{criterion, percent(percentage)}, .check = true})
      .mesh;
}

/// OpenSubdiv's limit points, some 100,000 to 400,000 of them.
Mesh dense_limit(const Mesh& mesh) {
  int levels = 1;
  while (mesh.triangles.size() << 2 * levels < 200'000) ++levels;
  return opensubdiv::subdivide(in_double(mesh), {levels, true});
}

void check_conforming(const Mesh& result, const Mesh& input) {
  CHECK(euler_number(result) == euler_number(input));
  const EdgeCensus before = edge_census(input);
  const EdgeCensus after = edge_census(result);
  CHECK((after.boundary > 0) == (before.boundary > 0));
  CHECK((after.nonmanifold > 0) == (before.nonmanifold > 0));
  CHECK(after.inconsistent == 0);
  CHECK(std::ranges::none_of(result.triangles, [&](Triangle triangle) {
    return length(area_vector(result, triangle)) == 0;
  }));
}

}  // namespace

BACKEND_TEST("adaptive: no point of the limit surface is beyond the tolerance") {
  for (const NamedMesh& each : awkward_meshes()) {
    CAPTURE(each.name);
    const Mesh limit = dense_limit(each.mesh);
    for (const double percentage : {1.0, 0.3, 0.1, 0.02}) {
      CAPTURE(percentage);
      const Mesh result = refined(each.mesh, Criterion::tolerance, percentage);
      CHECK(points_beyond(limit, result, percentage / 100 * diagonal(each.mesh)) == 0);
      check_conforming(result, each.mesh);
    }
  }
}

BACKEND_TEST("adaptive: no edge is longer than asked") {
  for (const NamedMesh& each : awkward_meshes()) {
    CAPTURE(each.name);
    for (const double percentage : {40.0, 17.0, 6.0, 2.5, 1.0}) {
      CAPTURE(percentage);
      const Mesh result = refined(each.mesh, Criterion::edge_length, percentage);
      CHECK(longest_edge(result) <= percentage / 100 * diagonal(each.mesh));
      check_conforming(result, each.mesh);
    }
  }
}

BACKEND_TEST("adaptive: every vertex is on the limit surface") {
  for (const NamedMesh& each : awkward_meshes()) {
    CAPTURE(each.name);
    const Mesh result =
        subdivide(each.mesh, {Adaptive{.bound = percent(0.05), .max_level = 4}}).mesh;
    const Mesh limit = opensubdiv::subdivide(in_double(each.mesh), {4, true});
    CHECK(unmatched_vertices(result, limit, 1e-6 * diagonal(each.mesh)) == 0);
  }
}

BACKEND_TEST("adaptive: splitting everything gives the uniform mesh, and says it stopped short") {
  const Mesh mesh = sample_mesh("leaf");
  const Subdivision result = subdivide(mesh, {Adaptive{Criterion::edge_length, Length{1e-30}, 3}});
  const Mesh limit = opensubdiv::subdivide(in_double(mesh), {3, true});
  CHECK(unmatched_triangles(result.mesh, limit, 1e-6 * diagonal(mesh)) == 0);
  CHECK(result.stopped_short == std::ssize(limit.triangles));
  CHECK(result.depth == 3);
}

BACKEND_TEST("adaptive: a mesh that already meets the criterion is not split") {
  const Mesh mesh = case_mesh("octahedron");
  const Subdivision result = subdivide(mesh, {Adaptive{Criterion::edge_length, Length{1e300}}});
  CHECK(result.mesh.triangles == mesh.triangles);
  CHECK(result.mesh.position(0).x == doctest::Approx(24.0 / 55).epsilon(1e-6));
  CHECK(result.depth == 0);
}

BACKEND_TEST("adaptive: cracks can be left open, or their repairs shown alone") {
  const Mesh mesh = sample_mesh("creature");
  const auto with = [&](Cracks cracks, bool check = false) {
    const Adaptive adaptive{.bound = percent(0.05), .cracks = cracks};
    return subdivide(mesh, {.refinement = adaptive, .check = check}).mesh;
  };
  const Mesh repaired = with(Cracks::repair);
  const Mesh open = with(Cracks::leave_open);
  const Mesh repairs = with(Cracks::only_repairs);
  CHECK(edge_census(open).boundary > 0);
  CHECK(open.positions == repaired.positions);
  CHECK_THROWS_WITH(with(Cracks::leave_open, true), doctest::Contains("boundary edges differ"));

  // The repaired mesh is the repairs and those triangles that it shares with the open one.
  const std::int64_t total = std::ssize(repaired.triangles);
  const std::int64_t shared =
      (total + std::ssize(open.triangles) - unmatched_triangles(repaired, open, 0)) / 2;
  CHECK(std::ssize(repairs.triangles) == total - shared);
  CHECK(unmatched_triangles(repaired, repairs, 0) == shared);
  CHECK(repairs.vertex_count() < repaired.vertex_count());
}

BACKEND_TEST("adaptive: the criterion holds at any scale and far from the origin") {
  for (const double scale : {1e-120, 1e-20, 1e20, 1e120}) {
    for (const double offset : {0.0, 1e7}) {
      CAPTURE(scale);
      CAPTURE(offset);
      Mesh mesh = moved(bipyramid(5), [&](glm::dvec3 point) { return (point + offset) * scale; });
      if (offset == 0 && std::abs(std::log10(scale)) < 30) mesh = in_float(mesh);
      const auto back = [&](glm::dvec3 point) { return point / scale - offset; };
      const Mesh unit = moved(mesh, back);
      const double bound = diagonal(unit) / 100;
      CHECK(longest_edge(moved(refined(mesh, Criterion::edge_length, 1), back)) <= bound);
      CHECK(points_beyond(opensubdiv::subdivide(unit, {5, true}),
                          moved(refined(mesh, Criterion::tolerance, 0.1), back), bound / 10) == 0);
    }
  }
}

BACKEND_TEST("adaptive: a surface with one side stays whole") {
  const Mesh strip = moebius_strip(9);
  const Mesh result = refined(strip, Criterion::edge_length, 2);
  CHECK(euler_number(result) == 0);
  CHECK(longest_edge(result) <= 0.02 * diagonal(strip));
}

BACKEND_TEST("selective: selecting everything gives the uniform mesh on the limit surface") {
  const Mesh mesh = sample_mesh("leaf");
  const Creases creases{.edges = random_edges(mesh)};
  for (const std::vector<bool>& mask : {{}, std::vector(mesh.triangles.size(), true)}) {
    const Subdivision result = subdivide(mesh, {Selective{3, mask}, creases});
    CHECK(unmatched_triangles(result.mesh, expected_mesh(mesh, {3, true}, creases),
                              1e-6 * diagonal(mesh)) == 0);
    CHECK(result.depth == 3);
  }
  const Selective nothing{3, std::vector(mesh.triangles.size(), false)};
  CHECK(subdivide(mesh, {nothing}).mesh.triangles.size() == mesh.triangles.size());
}

BACKEND_TEST("selective: a mask splits its faces fully, and the result conforms") {
  for (const NamedMesh& each : awkward_meshes()) {
    CAPTURE(each.name);
    std::vector<bool> mask(each.mesh.triangles.size());
    mask.front() = mask[mask.size() / 2] = true;
    const Subdivision result = subdivide(
        each.mesh, {.refinement = Selective{3, mask}, .input_faces = true, .check = true});
    check_conforming(result.mesh, each.mesh);
    CHECK(unmatched_vertices(result.mesh, expected_mesh(each.mesh, {3, true}),
                             1e-6 * diagonal(each.mesh)) == 0);
    CHECK(std::ranges::count(result.input_faces, 0) == 64);
    CHECK(std::ranges::count(result.input_faces, mask.size() / 2) == 64);
    CHECK(result.mesh.triangles.size() < mask.size() + 800);
  }
}

BACKEND_TEST("selective: the callback sees the faces as given, and what it leaves true is split") {
  const Mesh clean = in_double(bipyramid(6));
  const Mesh dirty = soiled(clean, true);
  const Mesh limit = expected_mesh(clean, {5, true});
  const auto is_at_tip = [&](glm::dvec3 point) {
    return distance(point, limit.position(0)) < 1e-6;
  };
  // The upper cone, but for one face.
  Selective selective{5, std::vector<bool>(dirty.triangles.size())};
  for (const int face : {1, 3, 5, 7, 9}) selective.mask[face] = true;

  std::vector<int> chosen;
  std::vector<glm::dvec3> corners;
  selective.choose = [&](const View<const Candidate>& on_device, const View<bool>& splits) {
    const std::vector<Candidate> candidates = to_vector(on_device);
    Array<bool> choices(candidates.size());
    streamWrite(splits, choices);
    for (std::size_t at = 0; at < candidates.size(); ++at) {
      const Candidate& candidate = candidates[at];
      CHECK(candidate.level == chosen.size());
      CHECK(choices[at] == selective.mask.at(candidate.face));
      choices[at] = choices[at] && std::ranges::any_of(candidate.corners, is_at_tip);
      corners.insert(corners.end(), candidate.corners.begin(), candidate.corners.end());
    }
    chosen.push_back(static_cast<int>(std::ranges::count(choices, true)));
    streamRead(splits, choices);
  };
  const Subdivision result = subdivide(dirty, {.refinement = selective, .input_faces = true});
  chosen.resize(5);
  CHECK(chosen == std::vector(5, 5));
  CHECK(unmatched_vertices({Array<glm::dvec3>(corners), {}}, limit, 1e-6) == 0);
  CHECK(unmatched_vertices(result.mesh, limit, 1e-6) == 0);
  check_conforming(result.mesh, clean);
  CHECK(result.depth == 5);
  CHECK(std::ranges::count(result.input_faces, 9) >= 1 + 3 * 5);
  CHECK(result.mesh.triangles.size() < 400);
}

BACKEND_TEST("selective: unusable options are refused, and the callback may throw") {
  const Mesh mesh = soiled(bipyramid(3), false);
  CHECK_THROWS_AS(subdivide(mesh, {Selective{1, std::vector(6, true)}}), ArgumentError);
  CHECK_THROWS_AS(subdivide(mesh, {Selective{1, std::vector(9, true)}}), ArgumentError);
  CHECK_THROWS_AS(subdivide(mesh, {Selective{-1}}), ArgumentError);
  const auto refuse = [](const auto&... /*views*/) { throw std::range_error("refused"); };
  CHECK_THROWS_AS(subdivide(mesh, {Selective{.choose = refuse}}), std::range_error);
}

BACKEND_DATA_TEST("adaptive: real models meet the criterion with few triangles") {
  struct Row {
    const char* model;
    Criterion criterion;
    double percentage;
    std::size_t ideal_leaves;  // of a quadtree that splits only while the exact criterion fails
  };
  constexpr Criterion tolerance = Criterion::tolerance;
  constexpr Criterion length = Criterion::edge_length;
  for (const Row row :
       {Row{"spot_control", tolerance, 0.1, 8868}, Row{"spot_control", tolerance, 0.03, 30'120},
        Row{"wingnut", tolerance, 0.03, 29'511}, Row{"plane_holes", tolerance, 0.03, 27'592},
        Row{"spot_control", length, 0.5, 243'402}, Row{"wingnut", length, 0.5, 436'146},
        Row{"plane_holes", length, 0.2, 271'954}}) {
    CAPTURE(std::string(row.model));
    const Mesh mesh = subdivide(bare(data_mesh(row.model)), {Uniform{0}}).mesh;
    const Mesh result = refined(mesh, row.criterion, row.percentage);
    const double bound = row.percentage / 100 * diagonal(mesh);
    CHECK(result.triangles.size() <= 2 * row.ideal_leaves);
    check_conforming(result, mesh);
    if (row.criterion == length) CHECK(longest_edge(result) <= bound);
    if (row.criterion == tolerance) CHECK(points_beyond(dense_limit(mesh), result, bound) == 0);
  }
}

BACKEND_DATA_TEST("adaptive: the published files meet both criteria") {
  for (const IndexRow& row : read_ply_index()) {
    if (row.at("triangles") == "0") continue;
    CAPTURE(row.at("file"));
    const Mesh mesh = subdivide(bare(read_mesh(file_of(row)).mesh), {Uniform{0}}).mesh;
    CHECK(longest_edge(refined(mesh, Criterion::edge_length, 2)) <= 0.02 * diagonal(mesh));
    const int levels = mesh.triangles.size() < 300 ? 4 : 2;
    CHECK(points_beyond(opensubdiv::subdivide(in_double(mesh), {levels, true}),
                        refined(mesh, Criterion::tolerance, 0.1), 0.001 * diagonal(mesh)) == 0);
  }
}
