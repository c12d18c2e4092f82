#pragma once

#include <rill/models/mesh.hpp>
#include <rill/runtime/context.hpp>

namespace rill::bench {

/// Times frames of 1920 x 1080 with no display, while the camera orbits and the mesh is refined for
/// it to about a million triangles. Prints a row for drawing alone and one for the whole frame.
void time_viewer(const Context& context, const Mesh& mesh);

}  // namespace rill::bench
