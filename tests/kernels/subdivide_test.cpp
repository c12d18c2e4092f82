#include "compare.hpp"
#include "meshes.hpp"
#include "oracle.hpp"
#include "support/backends.hpp"

#include <bench/opensubdiv.hpp>
#include <rill/kernels/subdivision/animation.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

using namespace rill;
using namespace rill::test;
using doctest::Contains;

namespace {

/// With attributes, seams, creases and normals. The input faces go in as one more attribute.
void add_results_with_features(std::vector<Mesh>& results) {
  for (const Mesh& mesh :
       {soiled(seamed_bipyramid(7), true), decorated(in_double(sample_mesh("leaf"))),
        decorated(case_mesh("shared_edge"))}) {
    for (const Creases& creases :
         {Creases{.edges = random_edges(mesh)}, Creases{.angle = 50, .keep_boundary = true}}) {
      for (SubdivideOptions& options : every_mode(mesh, mesh.triangles.size() < 20 ? 6 : 3)) {
        options.creases = creases;
        options.normals = true;
        Subdivision result = subdivide(mesh, options);
        result.mesh.face_attributes.push_back({"input_face", result.input_faces});
        results.push_back(std::move(result.mesh));
      }
    }
  }
}

Mesh animated_frame() {
  const Mesh rest = sample_mesh("creature");
  AnimatedSubdivision animation(
      rest, {.refinement = Uniform{2, true}, .creases = {.angle = 30}, .normals = true});
  Stream<glm::vec3> positions(animation.vertex_count());
  Stream<glm::vec3> normals(animation.vertex_count());
  animation.evaluate(to_stream(std::get<Array<glm::vec3>>(rest.positions)), positions, normals);
  return {std::move(positions).to_array(), animation.triangles().to_array(),
          std::move(normals).to_array()};
}

std::vector<Mesh> results_of_every_mode(const Context& context) {
  const ScopedContext scope(context);
  std::vector<Mesh> inputs{as_soup(subdivide(sample_mesh("gear"), {Uniform{1}}).mesh),
                           in_double(sample_mesh("creature"))};
  for (NamedMesh& each : awkward_meshes()) inputs.push_back(std::move(each.mesh));

  std::vector<Mesh> results;
  for (const Mesh& mesh : inputs) {
    for (const SubdivideOptions& options : {SubdivideOptions{},
                                            {Adaptive{Criterion::edge_length, percent(0.7)}},
                                            {Uniform{3, true}},
                                            {Uniform{mesh.triangles.size() < 100 ? 6 : 2}}}) {
      results.push_back(subdivide(mesh, options).mesh);
    }
  }
  add_results_with_features(results);
  results.push_back(animated_frame());
  return results;
}

std::vector<Mesh> results_on_threads(int threads) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, threads);
  return tbb::task_arena(threads).execute(
      [] { return results_of_every_mode(Context(Backend::cpu)); });
}

}  // namespace

TEST_CASE("subdivide: the result does not depend on the number of threads") {
  CHECK(results_on_threads(1) == results_on_threads(7));
}

TEST_CASE("subdivide: both back ends give the same bits" * doctest::skip(!has_gpu())) {
  const std::vector<Mesh> on_cpu = results_of_every_mode(shared_context(Backend::cpu));
  const std::vector<Mesh> on_gpu = results_of_every_mode(shared_context(Backend::cuda));
  for (std::size_t at = 0; at < on_cpu.size(); ++at) {
    CAPTURE(at);
    CHECK(on_cpu[at] == on_gpu[at]);
  }
}

BACKEND_TEST("subdivide: floats become doubles only where they could not hold the result") {
  const Mesh near = bipyramid(5);
  CHECK_FALSE(subdivide(near).mesh.is_double());
  CHECK(subdivide(near, {Adaptive{.bound = percent(1e-5), .max_level = 2}}).mesh.is_double());

  const Mesh far = in_float(moved(near, [](glm::dvec3 point) { return point + 1e5; }));
  CHECK_FALSE(subdivide(far, {Uniform{0}}).mesh.is_double());
  CHECK(unmatched_triangles(subdivide(far, {Uniform{3}}).mesh,
                            opensubdiv::subdivide(in_double(far), {3}), 1e-6 * diagonal(far)) == 0);
}

BACKEND_TEST("subdivide: a broken mesh is refused, with the cause") {
  const std::vector<glm::vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  CHECK_THROWS_WITH_AS(subdivide(make_mesh(corners, {{0, 1, 2}, {0, 3, 1}})),
                       "triangle 1 uses index 3, but there are 3 vertices", ArgumentError);
  CHECK_THROWS_WITH(subdivide(make_mesh({{0, 0, 0}, {1, NAN, 0}, {0, 1, 0}}, {{0, 1, 2}})),
                    Contains("vertex 1"));
  CHECK_THROWS_WITH(subdivide(make_mesh(corners, {{0, 1, 1}})), Contains("three different"));
  CHECK_THROWS_WITH(subdivide(make_mesh(std::vector(3, glm::vec3(1)), {{0, 1, 2}}),
                              {.refinement = Adaptive{}, .stitch = false}),
                    Contains("in one place"));
  CHECK_THROWS_WITH(subdivide(moved(bipyramid(3), [](glm::dvec3 at) { return at * 1e200; })),
                    Contains("the limit is 1e+150"));
}

BACKEND_TEST("subdivide: what cannot be done is refused") {
  const Mesh mesh = bipyramid(5);
  CHECK_THROWS_AS(subdivide(mesh, {Uniform{-1}}), ArgumentError);
  CHECK_THROWS_AS(subdivide(mesh, {Uniform{30}}), SizeError);
  CHECK_THROWS_AS(subdivide(mesh, {Adaptive{.bound = {0}}}), ArgumentError);
  CHECK_THROWS_AS(subdivide(mesh, {Adaptive{.bound = {NAN}}}), ArgumentError);
  CHECK_THROWS_WITH(subdivide(mesh, {Adaptive{.bound = {1e-20}}}), Contains("double precision"));

  // It must not find out by filling the memory.
  Context::current().take_peak_bytes();
  CHECK_THROWS_WITH(subdivide(mesh, {.refinement = Uniform{14}, .check = true}),
                    Contains("can be checked"));
  CHECK_THROWS_AS(subdivide(mesh, {Adaptive{Criterion::edge_length, {1e-6}}}), SizeError);
  CHECK_THROWS_AS(subdivide(mesh, {Adaptive{Criterion::tolerance, {1e-12}}}), SizeError);
  CHECK(Context::current().take_peak_bytes() < 500'000'000);
}
