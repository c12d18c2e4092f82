#pragma once

#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/kernels/subdivision/uniform/lattice.hpp>

namespace rill::subdivision {

MeshOutline uniform_outline(const Attributes& attributes, const Lattice& lattice,
                            const Points& control);

/// Throws SizeError at once for a result that cannot fit.
StreamSubdivision subdivide_uniformly(const Surface& surface, const Attributes& attributes,
                                      const Lattice& coarse, const Uniform& uniform,
                                      const SubdivideOptions& options);

/// Writes each piece while the next is being made. The refinement must be Uniform.
SavedSubdivision write_uniformly(const Mesh& mesh, const SubdivideOptions& options,
                                 const std::filesystem::path& path, MeshFormat format,
                                 const OutputOptions& output);

}  // namespace rill::subdivision
