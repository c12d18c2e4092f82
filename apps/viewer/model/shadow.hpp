#pragma once

#include <rill/viewer/drawable.hpp>
#include <rill/viewer/model/model.hpp>

namespace rill::viewer {

/// Makes `ground` the soft shadow of a mesh under an overcast sky. It is found once, on the host,
/// so a frame pays only for a small grid.
void cast_shadow(const Model& model, Up up, Drawable& ground);

}  // namespace rill::viewer
