#include "compare.hpp"
#include "meshes.hpp"
#include "oracle.hpp"
#include "support/backends.hpp"
#include "support/ply_index.hpp"

#include <bench/opensubdiv.hpp>
#include <rill/kernels/subdivision/animation.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/models/mesh_file.hpp>

using namespace rill;
using namespace rill::test;

namespace {

void check_against_opensubdiv(const Mesh& mesh, const Uniform& options, double share = 1e-6) {
  CAPTURE(options.levels);
  CAPTURE(options.limit);
  const Mesh ours = subdivide(mesh, {.refinement = options, .check = true}).mesh;
  const Mesh theirs = opensubdiv::subdivide(in_double(mesh), options);
  CHECK(ours.vertex_count() == theirs.vertex_count());
  CHECK(unmatched_triangles(ours, theirs, share * diagonal(mesh)) == 0);
}

/// The mesh, with its attributes, in a pose that bends more with each frame.
template <class Real>
Mesh posed(Mesh mesh, int frame) {
  Array<Vec3<Real>> positions(mesh.vertex_count());
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    const glm::dvec3 point = mesh.position(vertex);
    positions[vertex] = point + 0.3 * frame * sin(2.0 * glm::dvec3(point.y, point.z, point.x));
  }
  mesh.positions = positions;
  return mesh;
}

template <class Real>
void check_frames(const Mesh& rest, const SubdivideOptions& options) {
  using Points = Array<Vec3<Real>>;
  AnimatedSubdivision<Real> animation(rest, options);
  Stream<Vec3<Real>> positions(animation.vertex_count());
  Stream<glm::vec3> normals(options.normals ? animation.vertex_count() : 0);
  const Context context = Context::current();
  for (const int frame : {2, 0}) {
    const Mesh mesh = posed<Real>(rest, frame);
    const Stream<Vec3<Real>> pose = to_stream(std::get<Points>(mesh.positions));
    context.take_peak_bytes();
    const std::size_t held = context.take_peak_bytes();
    if (options.normals) {
      animation.evaluate(pose, positions, normals);
    } else {
      animation.evaluate(pose, positions);
    }
    CHECK(context.take_peak_bytes() == held);

    const Mesh expected = subdivide(mesh, options).mesh;
    CHECK(Points(to_vector(positions)) == std::get<Points>(expected.positions));
    CHECK(Array<glm::vec3>(to_vector(normals)) == expected.normals);
    CHECK(animation.triangles().to_array() == expected.triangles);
  }
}

}  // namespace

BACKEND_TEST("uniform: equals OpenSubdiv at every kind of vertex and edge") {
  for (const NamedMesh& each : awkward_meshes()) {
    CAPTURE(each.name);
    for (int levels = 1; each.mesh.triangles.size() << 2 * levels < 100'000; ++levels) {
      check_against_opensubdiv(each.mesh, {levels, false});
      check_against_opensubdiv(each.mesh, {levels, true});
    }
  }
}

BACKEND_TEST("uniform: double input keeps double precision") {
  for (int levels = 1; levels <= 6; ++levels) {
    check_against_opensubdiv(in_double(bipyramid(7)), {levels, levels % 2 == 0}, 1e-13);
  }
}

BACKEND_TEST("uniform: a valence in the thousands") {
  check_against_opensubdiv(bipyramid(5000), {2, false});
  check_against_opensubdiv(bipyramid(5000), {1, true});
}

BACKEND_TEST("uniform: level 0 on the limit surface moves only the vertices") {
  const Mesh mesh = sample_mesh("leaf");
  const Mesh limit = subdivide(mesh, {Uniform{0, true}}).mesh;
  CHECK(limit.triangles == mesh.triangles);
  CHECK(unmatched_vertices(limit, opensubdiv::subdivide(mesh, {1, true}), 1e-6 * diagonal(mesh)) ==
        0);
}

BACKEND_TEST("animation: a frame equals the subdivision of its pose, and allocates nothing") {
  const Mesh leaf = sample_mesh("leaf");
  const Creases creases{.edges = random_edges(leaf), .keep_boundary = true};
  for (int levels = 0; levels <= 6; ++levels) {
    CAPTURE(levels);
    const Uniform uniform{levels, levels % 2 == 1};
    check_frames<float>(bipyramid(5), {uniform});
    check_frames<double>(soiled(bipyramid(5), true), {uniform});
    check_frames<float>(soiled(seamed_bipyramid(4), false),
                        {.refinement = uniform, .normals = true});
    if (levels > 3) continue;
    check_frames<double>(leaf, {.refinement = uniform, .creases = creases, .normals = true});
    check_frames<float>(in_double(case_mesh("bowtie")), {.refinement = uniform, .normals = true});
  }
}

BACKEND_TEST("animation: equals OpenSubdiv's stencils") {
  const Mesh rest = sample_mesh("creature");
  const auto pose = std::get<Array<glm::vec3>>(posed<float>(rest, 1).positions);
  const opensubdiv::Stencils stencils(rest, 2);
  Array<glm::vec3> theirs(stencils.size());
  stencils.evaluate(pose, theirs);

  AnimatedSubdivision animation(rest, {Uniform{2}});
  Stream<glm::vec3> ours(animation.vertex_count());
  animation.evaluate(to_stream(pose), ours);
  CHECK(unmatched_triangles({std::move(ours).to_array(), animation.triangles().to_array()},
                            {theirs, opensubdiv::subdivide(rest, {2}).triangles},
                            2e-6 * diagonal(rest)) == 0);
}

BACKEND_TEST("animation: creases stay as they were in the rest pose") {
  const Mesh cube = case_mesh("sharp_cube");
  // Sheared so far that some faces meet at less than the angle.
  const Mesh pose = moved(cube, [](glm::dvec3 at) { return at + glm::dvec3(9 * at.y, 0, 0); });
  AnimatedSubdivision<double> animation(cube, {Uniform{2}, {.angle = 30}});
  Stream<glm::dvec3> positions(animation.vertex_count());
  animation.evaluate(to_stream(std::get<Array<glm::dvec3>>(pose.positions)), positions);
  CHECK(unmatched_triangles({std::move(positions).to_array(), animation.triangles().to_array()},
                            expected_mesh(pose, {2}, {.angle = 1}), 1e-12) == 0);
}

BACKEND_TEST("animation: wrong sizes and options are refused") {
  const Mesh soup = case_mesh("soup");
  CHECK_THROWS_AS(AnimatedSubdivision(soup, {Adaptive{}}), ArgumentError);
  CHECK_THROWS_AS(AnimatedSubdivision(soup, {Uniform{20}}), SizeError);
  AnimatedSubdivision animation(soup, {Uniform{1}});
  const Stream<glm::vec3> pose = to_stream(std::get<Array<glm::vec3>>(soup.positions));
  Stream<glm::vec3> positions(18);
  Stream<glm::vec3> normals(18);
  CHECK_NOTHROW(animation.evaluate(pose, positions));
  CHECK_THROWS_AS(animation.evaluate(pose.domain(0, 6), positions), ArgumentError);
  CHECK_THROWS_AS(animation.evaluate(pose, positions.domain(0, 17)), ArgumentError);
  CHECK_THROWS_AS(animation.evaluate(pose, positions, normals), ArgumentError);
}

BACKEND_DATA_TEST("uniform: equals OpenSubdiv on real models") {
  for (const char* name : {"spot_control", "blub_control", "wingnut", "plane_holes", "koala"}) {
    CAPTURE(name);
    const Mesh mesh = subdivide(bare(data_mesh(name)), {Uniform{0}}).mesh;
    check_against_opensubdiv(mesh, {mesh.triangles.size() < 1000 ? 4 : 1, true});
  }
}

BACKEND_DATA_TEST("uniform: equals OpenSubdiv on the published files, once they are clean") {
  for (const IndexRow& row : read_ply_index()) {
    if (row.at("triangles") == "0") continue;
    CAPTURE(row.at("file"));
    check_against_opensubdiv(subdivide(bare(read_mesh(file_of(row)).mesh), {Uniform{0}}).mesh,
                             {2, false});
  }
}
