// Reads a PLY model, moves it onto its smooth surface, and writes it.

#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/models/mesh_file.hpp>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: rill-subdivide-mesh IN.ply OUT.ply\n";
    return 2;
  }

  try {
    const rill::Mesh cage = rill::read_mesh(argv[1]).mesh;
    const rill::Uniform twice{.levels = 2, .limit = true};
    const rill::Mesh smooth = rill::subdivide(cage, {.refinement = twice}).mesh;
    rill::write_mesh(argv[2], smooth);
    std::cout << cage.triangles.size() << " triangles became " << smooth.triangles.size() << '\n';
  } catch (const rill::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
