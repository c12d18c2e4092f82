#pragma once

#include <rill/kernels/subdivision/results.hpp>

namespace rill::test {

struct CleanMesh {
  Mesh mesh;
  Cleaning changes;
  std::vector<unsigned> input_faces;  ///< for each triangle
  std::vector<Triangle> as_given;     ///< the input's vertices at each triangle's corners
};

/// The manual's rules for cleaning, in plain loops.
CleanMesh clean_plainly(const Mesh& dirty, bool stitches);

}  // namespace rill::test
