#pragma once

// OpenSubdiv's Loop scheme with sharp boundary edges. It runs on one thread.

#include <rill/kernels/subdivision/options.hpp>
#include <rill/models/mesh.hpp>

namespace rill::opensubdiv {

/// Uniform refinement by at least one level, in the mesh's own precision.
Mesh subdivide(const Mesh& mesh, const Uniform& options);

/// Bfr's tessellation of each face into `rate` squared triangles. The faces are not joined.
Mesh tessellate(const Mesh& mesh, int rate);

}  // namespace rill::opensubdiv
