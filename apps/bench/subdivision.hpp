#pragma once

#include <rill/kernels/subdivision/options.hpp>
#include <rill/models/mesh.hpp>
#include <rill/runtime/context.hpp>

namespace rill::bench {

/// Times one refinement in a context, beside its floor and on the CPU its peer, and prints a row
/// for each measurement.
void time_subdivision(const Context& context, const Mesh& mesh, const SubdivideOptions& options);

/// Prints how the time grows with normals, colours, UVs and creases, beside how the result does.
void time_attributes(const Context& context, const Mesh& mesh, const SubdivideOptions& options);

/// Prints the times to prepare and to make a frame, on the CPU beside OpenSubdiv's stencils.
void time_animation(const Context& context, const Mesh& mesh, int levels);

}  // namespace rill::bench
