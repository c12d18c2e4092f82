#pragma once

#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>

namespace rill::subdivision {

/// The result of Adaptive or Selective options, with its attributes.
Subdivision subdivide_adaptively(const Surface& surface, const Attributes& attributes,
                                 const SubdivideOptions& options);

}  // namespace rill::subdivision
