#include "compare.hpp"
#include "meshes.hpp"
#include "support/backends.hpp"
#include "support/ply_index.hpp"

#include <bench/opensubdiv.hpp>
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

BACKEND_DATA_TEST("uniform: equals OpenSubdiv on real models") {
  for (const char* name : {"spot_control", "blub_control", "wingnut", "plane_holes", "koala"}) {
    CAPTURE(name);
    const Mesh mesh = subdivide(data_mesh(name), {Uniform{0}}).mesh;
    check_against_opensubdiv(mesh, {mesh.triangles.size() < 1000 ? 4 : 1, true});
  }
}

BACKEND_DATA_TEST("uniform: equals OpenSubdiv on the published files, once they are clean") {
  for (const IndexRow& row : read_ply_index()) {
    if (row.at("triangles") == "0") continue;
    CAPTURE(row.at("file"));
    check_against_opensubdiv(subdivide(read_mesh(file_of(row)).mesh, {Uniform{0}}).mesh,
                             {2, false});
  }
}
