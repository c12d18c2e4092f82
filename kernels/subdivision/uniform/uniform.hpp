#pragma once

#include <rill/kernels/subdivision/prepared.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>

namespace rill::subdivision {

/// Throws Error unless a refinement would have the surface's topology. Seams are cut only for the
/// sake of attributes, so they are left out.
void check_surface(const Surface& surface, const Uniform& options);

/// One uniform refinement of a prepared mesh, which must outlive it. All throw SizeError at once
/// for a result that cannot fit.
class UniformJob {
  const Prepared* prepared_;
  Uniform options_;
  Lattice lattice_;
  Points control_;

 public:
  UniformJob(const Prepared& prepared, const Uniform& options);

  StreamSubdivision make() const;

  /// Writes each piece while the next is being made.
  SavedSubdivision write(const std::filesystem::path& path, MeshFormat format,
                         const OutputOptions& output) const;

  MeshOutline outline;
};

}  // namespace rill::subdivision
