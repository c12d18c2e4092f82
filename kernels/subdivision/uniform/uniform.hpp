#pragma once

#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>

namespace rill::subdivision {

// Both take Uniform options, and throw SizeError at once for a result that cannot fit.

Subdivision subdivide_uniformly(const Surface& surface, const Attributes& attributes,
                                const SubdivideOptions& options);

/// Writes each piece while the next is being made.
SavedSubdivision write_uniformly(const Surface& surface, const Attributes& attributes,
                                 const SubdivideOptions& options, const std::filesystem::path& path,
                                 MeshFormat format, const OutputOptions& output);

}  // namespace rill::subdivision
