// A user's own kernels beside subdivision, as the manual has them.

#include "kernels/meshes.hpp"
#include "support/backends.hpp"

#include <rill/kernels/subdivision/animation.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/streams/run.hpp>

namespace {

RILL_KERNEL void only_above(double height, const rill::Candidate& candidate, bool& splits) {
  splits = splits && candidate.corners[0].z > height;
}

RILL_KERNEL void shear(float time, glm::vec3 rest, glm::vec3& posed) {
  posed = rest + glm::vec3(time * rest.z, 0, 0);
}

}  // namespace

BACKEND_TEST("with subdivision: a kernel selects the triangles") {
  const rill::Mesh mesh = rill::test::sample_mesh("icosahedron");
  const auto above = [](const auto& candidates, const auto& splits) {
    rill::run<only_above>(0.0, candidates, splits);
  };
  const rill::Subdivision result =
      rill::subdivide(mesh, {.refinement = rill::Selective{.max_level = 4, .choose = above},
                             .marks = true,
                             .check = true});
  const double radius = length(result.mesh.position(0));
  int deepest_below = 0;
  int deepest_above = 0;
  for (std::size_t at = 0; at < result.marks.size(); ++at) {
    const double z = result.mesh.position(result.mesh.triangles[at].x).z;
    int& deepest = z < -0.3 * radius ? deepest_below : deepest_above;
    deepest = std::max<int>(deepest, result.marks[at].level);
  }
  CHECK(deepest_above == 4);
  CHECK(deepest_below < 4);
}

BACKEND_TEST("with subdivision: a kernel poses each frame") {
  const rill::Mesh mesh = rill::test::sample_mesh("creature");
  const rill::Mesh still = rill::subdivide(mesh, {rill::Uniform{2}}).mesh;
  rill::AnimatedSubdivision animation(mesh, {rill::Uniform{2}});
  const auto rest = rill::to_stream(std::get<rill::Array<glm::vec3>>(mesh.positions));
  rill::Stream<glm::vec3> pose(rest.size());
  rill::Stream<glm::vec3> points(animation.vertex_count());
  for (const float time : {0.0F, 0.5F, 1.0F}) {
    rill::run<shear>(time, rest, pose);
    animation.evaluate(pose, points);
    const std::vector<glm::vec3> frame = rill::to_vector(points);
    float worst = 0;
    for (std::size_t at = 0; at < frame.size(); ++at) {
      glm::vec3 expected;
      shear(time, still.position(at), expected);  // Subdivision commutes with a linear map.
      worst = std::max(worst, distance(frame[at], expected));
    }
    CHECK(worst < 1e-5F);
  }
}
