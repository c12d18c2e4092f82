#include "compare.hpp"
#include "meshes.hpp"
#include "oracle.hpp"
#include "support/backends.hpp"
#include "support/mesh_measures.hpp"

#include <rill/kernels/subdivision/animation.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/kernels/subdivision/subdivider.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

using namespace rill;
using namespace rill::test;

namespace {

constexpr glm::dvec2 picture(640, 480);

/// Looks at the limit surface's first vertex, from a distance that is a share of the diagonal.
Viewpoint camera_on(const Mesh& mesh, double share, bool has_perspective) {
  const Mesh limit = subdivide(mesh, {.refinement = Uniform{0, true}, .normals = true}).mesh;
  const double distance = share * diagonal(mesh);
  const glm::dvec3 target = limit.position(0);
  const glm::dmat4 view = glm::lookAt(target + distance * glm::dvec3(limit.normals[0]), target,
                                      glm::dvec3(0.3, 0.5, 0.8));
  const glm::dvec2 half = picture / picture.y * distance / 2.0;
  const glm::dmat4 projection =
      has_perspective ? glm::perspective(0.9, picture.x / picture.y, distance / 10, distance * 2)
                      : glm::ortho(-half.x, half.x, -half.y, half.y, 0.0, distance * 2);
  return {projection * view, picture};
}

/// In pixels, of the edges that are in view.
double longest_seen(const Mesh& mesh, const Viewpoint& viewpoint) {
  double longest = 0;
  for (const Triangle triangle : mesh.triangles) {
    for (int side = 0; side < 3; ++side) {
      const auto seen = [&](int corner) -> std::optional<glm::dvec2> {
        const glm::dvec4 clip = viewpoint.to_clip * glm::dvec4(mesh.position(triangle[corner]), 1);
        if (std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) > clip.w)
          return std::nullopt;
        return glm::dvec2(clip) / clip.w * picture / 2.0;
      };
      const auto from = seen(side);
      const auto to = seen((side + 1) % 3);
      if (from && to) longest = std::max(longest, distance(*from, *to));
    }
  }
  return longest;
}

}  // namespace

BACKEND_TEST("subdivider: gives what subdivide does, again and again") {
  const Mesh mesh = soiled(seamed_bipyramid(5), true);
  const Subdivider subdivider(mesh, {.creases = {.angle = 40}, .normals = true});
  for (SubdivideOptions& options : every_mode(mesh, 3)) {
    options.creases.angle = 40;
    options.normals = true;
    const Mesh expected = subdivide(mesh, options).mesh;
    StreamSubdivision result = subdivider.refine(options.refinement);
    CHECK(std::move(result.mesh).to_host(result.outline) == expected);
    if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) {
      CHECK(subdivider.outline(*uniform).bytes() == outline_of(expected).bytes());
    }
  }
}

BACKEND_TEST("animation: outputs that overlap are refused") {
  const Mesh mesh = bipyramid(3);
  AnimatedSubdivision animation(mesh, {.refinement = Uniform{1}, .normals = true});
  Stream<glm::vec3> points(animation.vertex_count());
  CHECK_THROWS_WITH(animation.evaluate(Stream<glm::vec3>(5), points, points),
                    doctest::Contains("overlap"));
}

BACKEND_TEST("viewpoint: edges in view meet a bound in pixels, and the count stays bounded") {
  const Mesh mesh = sample_mesh("icosahedron");
  for (const bool has_perspective : {true, false}) {
    for (const double share : {2.0, 0.2, 0.02, 0.005}) {
      CAPTURE(has_perspective);
      CAPTURE(share);
      Adaptive adaptive{Criterion::edge_length, {8}};
      adaptive.viewpoint = camera_on(mesh, share, has_perspective);
      const Mesh result = subdivide(mesh, {.refinement = adaptive, .check = true}).mesh;
      CHECK(longest_seen(result, *adaptive.viewpoint) <= 8);
      CHECK(longest_seen(result, *adaptive.viewpoint) > 2);
      CHECK(result.triangles.size() < picture.x * picture.y / 2);
    }
  }
}

BACKEND_TEST("viewpoint: one that sees nothing splits nothing, and a broken one is refused") {
  const Mesh mesh = sample_mesh("creature");
  Adaptive adaptive{.bound = {0.5}, .viewpoint = camera_on(mesh, 2, true)};
  glm::dmat4& matrix = adaptive.viewpoint->to_clip;
  matrix = glm::translate(matrix, glm::dvec3(100 * diagonal(mesh)));
  CHECK(subdivide(mesh, {adaptive}).mesh.triangles.size() == mesh.triangles.size());
  matrix = glm::dmat4(0);
  CHECK_THROWS_AS(subdivide(mesh, {adaptive}), ArgumentError);
}

BACKEND_TEST("marks: give each triangle's level, and tell the repairs") {
  // With its boundary kept, a lone triangle is cut into exact quarters.
  const Mesh mesh = make_mesh({{0, 0, 0}, {2, 0, 0}, {0, 1, 0}}, {{0, 1, 2}});
  const Selective near_origin{5, {}, [](const auto& candidates, const auto& splits) {
                                Array<bool> chosen(candidates.size());
                                std::ranges::transform(
                                    to_vector(candidates), chosen.begin(),
                                    [](const Candidate& each) { return each.corners[0].x < 0.3; });
                                streamRead(splits, chosen);
                              }};
  for (const Refinement& refinement : {Refinement(near_origin), Refinement(Uniform{3})}) {
    const Subdivision result = subdivide(
        mesh, {.refinement = refinement, .creases = {.keep_boundary = true}, .marks = true});
    REQUIRE(result.marks.size() == result.mesh.triangles.size());
    int repairs = 0;
    for (std::size_t at = 0; at < result.marks.size(); ++at) {
      const auto [level, is_repair] = result.marks[at];
      const double share =
          std::ldexp(length(area_vector(result.mesh, result.mesh.triangles[at])), 2 * level);
      CHECK((is_repair ? share < 0.51 : share == doctest::Approx(1)));
      repairs += is_repair ? 1 : 0;
    }
    CHECK((repairs > 0) == std::holds_alternative<Selective>(refinement));
  }
}
