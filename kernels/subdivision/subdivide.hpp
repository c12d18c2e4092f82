#pragma once

#include <rill/kernels/subdivision/options.hpp>
#include <rill/kernels/subdivision/results.hpp>
#include <rill/models/mesh_file.hpp>

namespace rill {

/// Cleans a mesh and subdivides it by Loop's scheme, with its attributes, in the current context.
/// The result is the same, bit for bit, on every back end. A double mesh stays double. A float mesh
/// becomes double where floats could not hold the result: far from the origin, or for a very fine
/// criterion.
///
/// Throws ArgumentError for a mesh with no faces, a position that is not finite, an index out of
/// range or an unusable option; SizeError for a result that cannot fit; and Error if it was to be
/// checked and fails.
Subdivision subdivide(const Mesh& mesh, const SubdivideOptions& options = {});

struct OutputOptions {
  std::optional<MeshFormat> format = std::nullopt;  ///< by default, the one that the name asks for
  /// It may be called on another thread.
  Progress progress = nullptr;
  std::int64_t piece_triangles = 1 << 20;  ///< about how many to make at a time
};

/// Writes the bytes that `write_mesh` would for the result of `subdivide`, and throws as they do. A
/// uniform result goes out in pieces, so it need not fit in memory unless it is to be checked.
SavedSubdivision subdivide_to_file(const Mesh& mesh, const SubdivideOptions& options,
                                   const std::filesystem::path& path,
                                   const OutputOptions& output = {});

}  // namespace rill
