#pragma once

#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/results.hpp>

namespace rill::subdivision {

/// The result of an Adaptive or Selective refinement, with its attributes.
StreamSubdivision subdivide_adaptively(const Surface& surface, const Attributes& attributes,
                                       const Refinement& refinement,
                                       const SubdivideOptions& options);

}  // namespace rill::subdivision
