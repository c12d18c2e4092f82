#pragma once

#include "support/seeds.hpp"

#include <rill/models/mesh.hpp>

namespace rill::test {

/// A small mesh of a few parts, with any of: holes, fins, pinches, a single side, edges of no
/// length, seams, unused vertices, and repeated, collapsed and flipped faces. It has some area.
Mesh dirty_mesh(Random& random);

}  // namespace rill::test
