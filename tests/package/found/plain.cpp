#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/models/mesh_file.hpp>
#include <rill/streams/run.hpp>

RILL_KERNEL void triple(int& value) { value *= 3; }

bool rill_works(const char* icosahedron) {
  rill::Stream<int> values = rill::to_stream(std::vector{1, 2});
  rill::run<triple>(values);
  const rill::Mesh cage = rill::read_mesh(icosahedron).mesh;
  return rill::to_vector(values) == std::vector{3, 6} &&
         rill::subdivide(cage, {.refinement = rill::Uniform{2}}).mesh.triangles.size() == 320;
}
