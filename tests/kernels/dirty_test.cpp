// Random dirty meshes with random options, against plain cleaning and then OpenSubdiv.

#include "compare.hpp"
#include "dirty_mesh.hpp"
#include "meshes.hpp"
#include "oracle.hpp"
#include "plain_clean.hpp"
#include "support/backends.hpp"
#include "support/files.hpp"
#include "support/mesh_measures.hpp"

using namespace rill;
using namespace rill::test;

namespace {

/// A dirty mesh, and options with all but the refinement chosen.
struct Trial {
  explicit Trial(Random& random)
      : dirty(dirty_mesh(random)),
        options{.input_faces = true, .marks = true, .stitch = !random.one_in(5)},
        clean(clean_plainly(dirty, options.stitch)),
        size(diagonal(clean.mesh)) {
    if (random.one_in(4)) options.creases.angle = random.real(20, 120);
    options.creases.keep_boundary = random.one_in(4);
    creases = options.creases;
    const bool lists_edges = random.one_in(3);
    for (std::size_t face = 0; lists_edges && face < clean.as_given.size(); ++face) {
      if (!random.one_in(3)) continue;
      options.creases.edges.emplace_back(clean.as_given[face]);
      creases.edges.emplace_back(clean.mesh.triangles[face]);
    }
  }

  /// The deepest level that has no more than so many triangles.
  int levels_within(std::size_t triangles) const {
    int levels = 0;
    while (clean.mesh.triangles.size() << 2 * (levels + 1) <= triangles) ++levels;
    return levels;
  }

  /// OpenSubdiv takes an edge where the winding changes for a sharp one.
  bool suits_opensubdiv() const { return edge_census(clean.mesh).inconsistent == 0; }

  /// Whether a point's position tells where it is in its input face.
  bool can_be_traced() const {
    return suits_opensubdiv() && std::ranges::all_of(clean.mesh.triangles, [&](Triangle triangle) {
             return length(area_vector(clean.mesh, triangle)) > 1e-5 * size * size;
           });
  }

  std::vector<Place> places(Subdivision result) const {
    for (std::uint32_t& face : result.input_faces) {
      face = std::ranges::find(clean.input_faces, face) - clean.input_faces.begin();
    }
    return places_of(result, clean.mesh, {options.refinement, creases});
  }

  Mesh dirty;
  SubdivideOptions options;
  CleanMesh clean;
  double size;
  Creases creases;  ///< by the clean mesh's vertices
};

Adaptive random_adaptive(Random& random) {
  if (random.one_in(2))
    return {Criterion::edge_length, percent(std::pow(10, random.real(0.6, 1.7)))};
  return {Criterion::tolerance, percent(std::pow(10, random.real(-0.8, 0.7)))};
}

/// Adaptive or selective, and no deeper than the oracle can follow.
Refinement random_bounded(Random& random, const Trial& trial, Cracks cracks) {
  const int levels = random.between(1, trial.levels_within(12'000));
  if (random.one_in(3)) {
    std::vector<bool> mask(trial.dirty.triangles.size());
    for (auto&& is_selected : mask) is_selected = random.one_in(4);
    return Selective{.max_level = levels, .mask = mask, .cracks = cracks};
  }
  Adaptive adaptive = random_adaptive(random);
  adaptive.max_level = levels;
  adaptive.cracks = cracks;
  return adaptive;
}

bool is_finite(glm::dvec3 value) { return std::isfinite(value.x + value.y + value.z); }

/// Every value is finite, every vertex is used, and no triangle repeats one.
void check_sound(const Subdivision& result) {
  const Mesh& mesh = result.mesh;
  validate_lengths(mesh);
  REQUIRE(result.input_faces.size() == mesh.triangles.size());
  REQUIRE(result.marks.size() == mesh.triangles.size());
  CHECK(result.outline.vertices == mesh.vertex_count());
  CHECK(result.outline.triangles == mesh.triangles.size());
  REQUIRE(std::ranges::all_of(mesh.triangles, [&](Triangle each) {
    return std::max({each.x, each.y, each.z}) < mesh.vertex_count() && each.x != each.y &&
           each.y != each.z && each.z != each.x;
  }));
  std::vector<int> uses(mesh.vertex_count());
  for (std::size_t at = 0; at < 3 * mesh.triangles.size(); ++at) ++uses[vertex_at(mesh, at)];
  CHECK(std::ranges::count(uses, 0) == 0);
  REQUIRE(std::visit([](const auto& points) { return std::ranges::all_of(points, is_finite); },
                     mesh.positions));
  CHECK(std::ranges::all_of(mesh.normals, is_finite));
}

/// A crack or a T-junction would lower the Euler number.
void check_same_topology(const Mesh& result, const Mesh& clean) {
  const EdgeCensus before = edge_census(clean);
  const EdgeCensus after = edge_census(result);
  CHECK(std::int64_t(result.vertex_count() + result.triangles.size()) - after.all ==
        euler_number(clean));
  CHECK((after.boundary > 0) == (before.boundary > 0));
  CHECK((after.nonmanifold > 0) == (before.nonmanifold > 0));
  CHECK((after.inconsistent > 0) == (before.inconsistent > 0));
}

/// The triangles have the winding of their input faces, and cover each exactly.
void check_tiling(const std::vector<Place>& places, std::size_t faces) {
  std::vector<double> covered(faces);
  double least = 1;
  for (std::size_t at = 0; at < places.size(); at += 3) {
    const double share =
        dot(places[at].weights, cross(places[at + 1].weights, places[at + 2].weights));
    covered[places[at].face] += share;
    least = std::min(least, share);
  }
  CHECK(least > 1e-9);
  CHECK(std::ranges::min(covered) == doctest::Approx(1));
  CHECK(std::ranges::max(covered) == doctest::Approx(1));
}

/// With attributes that differ across every seam, and one, `along`, that is x.
Mesh with_attributes(const Mesh& mesh) {
  Mesh result = decorated(mesh);
  Array<double> along(mesh.vertex_count());
  for (std::size_t at = 0; at < along.size(); ++at) along[at] = mesh.position(at).x;
  result.vertex_attributes.push_back({"along", along});
  return result;
}

/// How far the corners' texcoords and `s` are from linear within their input faces.
double nonlinearity(const Trial& trial, const Subdivision& result) {
  const Attribute& given_s = named(trial.dirty.vertex_attributes, "s");
  const Attribute& s = named(result.mesh.vertex_attributes, "s");
  const std::vector<Place> places = trial.places(result);
  double worst = 0;
  for (std::size_t at = 0; at < places.size(); ++at) {
    const unsigned face = result.input_faces[at / 3];
    const Triangle given = trial.dirty.triangles[face];
    glm::dvec3 weights = places[at].weights;
    if (trial.clean.as_given[places[at].face] != given) std::swap(weights.y, weights.z);
    glm::dvec3 error(result.mesh.texcoords[at / 3][at % 3], s[vertex_at(result.mesh, at)]);
    for (int c = 0; c < 3; ++c) {
      error -= weights[c] * glm::dvec3(trial.dirty.texcoords[face][c], given_s[given[c]]);
    }
    if (!(length(error) <= worst)) worst = length(error);
  }
  return worst;
}

}  // namespace

BACKEND_TEST("random meshes: cleaning follows its rules") {
  for_each_seed(600, [](Random& random) {
    Trial trial(random);
    trial.options.refinement = Uniform{0};
    const Subdivision result = subdivide(trial.dirty, trial.options);
    CHECK(result.mesh == trial.clean.mesh);
    CHECK(std::ranges::equal(result.input_faces, trial.clean.input_faces));
    const Cleaning& expected = trial.clean.changes;
    CHECK(result.cleaning.stitched_vertices == expected.stitched_vertices);
    CHECK(result.cleaning.degenerate_triangles == expected.degenerate_triangles);
    CHECK(result.cleaning.duplicate_triangles == expected.duplicate_triangles);
    CHECK(result.cleaning.flipped_triangles == expected.flipped_triangles);
    CHECK(result.cleaning.unused_vertices == expected.unused_vertices);
  });
}

BACKEND_TEST("random meshes: uniform results conform, and equal OpenSubdiv's") {
  for_each_seed(300, [](Random& random) {
    Trial trial(random);
    const Uniform grid{random.between(1, trial.levels_within(12'000)), random.one_in(2)};
    trial.options.refinement = grid;
    trial.options.check = true;
    const Subdivision result = subdivide(trial.dirty, trial.options);
    check_sound(result);
    check_same_topology(result.mesh, trial.clean.mesh);
    CHECK(result.mesh.triangles.size() == trial.clean.mesh.triangles.size() << 2 * grid.levels);
    if (!trial.suits_opensubdiv()) return;
    const Mesh expected = expected_mesh(trial.clean.mesh, grid, trial.creases);
    CHECK(unmatched_triangles(result.mesh, expected, 1e-6 * trial.size) == 0);
  });
}

BACKEND_TEST("random meshes: adaptive results conform, and meet their criterion") {
  for_each_seed(150, [](Random& random) {
    Trial trial(random);
    const Adaptive adaptive = random_adaptive(random);
    trial.options.refinement = adaptive;
    trial.options.check = true;
    const Subdivision result = subdivide(trial.dirty, trial.options);
    check_sound(result);
    check_same_topology(result.mesh, trial.clean.mesh);
    CHECK(result.stopped_short == 0);
    const double bound = adaptive.bound.in_units(trial.size);
    if (adaptive.criterion == Criterion::edge_length) {
      CHECK(longest_edge(result.mesh) <= bound);
    } else if (trial.suits_opensubdiv()) {
      const Uniform grid{trial.levels_within(12'000), true};
      CHECK(points_beyond(expected_mesh(trial.clean.mesh, grid, trial.creases), result.mesh,
                          bound) == 0);
    }
  });
}

BACKEND_TEST("random meshes: with each repair, the triangles tile the limit surface") {
  for_each_seed(200, [](Random& random) {
    Trial trial(random);
    const auto refine = [&](Cracks cracks) {
      Random same = random;
      trial.options.refinement = random_bounded(same, trial, cracks);
      Subdivision result = subdivide(trial.dirty, trial.options);
      check_sound(result);
      return result;
    };
    const Subdivision repaired = refine(Cracks::repair);
    const Subdivision open = refine(Cracks::leave_open);
    const Subdivision repairs = refine(Cracks::only_repairs);
    check_same_topology(repaired.mesh, trial.clean.mesh);
    CHECK(open.mesh.positions == repaired.mesh.positions);
    const auto untouched = std::ranges::count(repaired.marks, false, &Mark::is_repair);
    CHECK(repairs.marks.size() + untouched == repaired.marks.size());
    CHECK(unmatched_triangles(repairs.mesh, repaired.mesh, 0) == untouched);
    if (!trial.can_be_traced()) return;
    check_tiling(trial.places(repaired), trial.clean.mesh.triangles.size());
    check_tiling(trial.places(open), trial.clean.mesh.triangles.size());
  });
}

BACKEND_TEST("random meshes: attributes follow the surface and leave it alone, in files too") {
  const TemporaryFolder folder;
  for_each_seed(200, [&](Random& random) {
    Trial trial(random);
    SubdivideOptions& options = trial.options;
    options.refinement = Uniform{random.between(0, trial.levels_within(6000)), random.one_in(2)};
    if (random.one_in(2)) {
      options.refinement = random_bounded(random, trial, static_cast<Cracks>(random.below(3)));
    }
    const Mesh plain = subdivide(trial.dirty, options).mesh;
    options.normals = random.one_in(2);
    trial.dirty = with_attributes(trial.dirty);
    const Subdivision result = subdivide(trial.dirty, options);
    const Mesh& mesh = result.mesh;
    check_sound(result);
    CHECK(unmatched_triangles(mesh, plain, 0) == 0);
    CHECK(mesh.normals.size() == (options.normals ? mesh.vertex_count() : 0));
    CHECK(named(mesh.face_attributes, "part").values == Attribute::Values(result.input_faces));
    int wrong = 0;
    for (std::size_t at = 0; at < mesh.vertex_count(); ++at) {
      const double error = named(mesh.vertex_attributes, "along")[at] - mesh.position(at).x;
      const double heat = named(mesh.vertex_attributes, "heat")[at];
      const bool is_right = std::abs(error) <= 2e-6 * trial.size && heat > -1.001 && heat < 1.551;
      if (!is_right) ++wrong;
    }
    CHECK(wrong == 0);
    if (trial.can_be_traced()) CHECK(nonlinearity(trial, result) < 1e-5);

    write_mesh(folder / "whole.ply", mesh);
    subdivide_to_file(trial.dirty, options, folder / "pieces.ply",
                      {.piece_triangles = random.between(50, 3000)});
    CHECK((read_bytes(folder / "pieces.ply") == read_bytes(folder / "whole.ply")));
  });
}
