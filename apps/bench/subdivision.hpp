#pragma once

#include <rill/kernels/subdivision/options.hpp>
#include <rill/models/mesh.hpp>
#include <rill/runtime/context.hpp>

namespace rill::bench {

/// Times one refinement in a context, beside its floor and on the CPU its peer, and prints a row
/// for each measurement.
void time_subdivision(const Context& context, const Mesh& mesh, const SubdivideOptions& options);

}  // namespace rill::bench
