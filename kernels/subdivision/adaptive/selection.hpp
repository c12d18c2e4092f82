#pragma once

#include <rill/kernels/subdivision/adaptive/hierarchy.hpp>
#include <rill/kernels/subdivision/cage/surface.hpp>

namespace rill::subdivision {

/// Judges candidates as a user's mask and kernel say. Its arguments must outlive it.
class Selector {
 public:
  Selector(const Surface& surface, const Selective& options);

  /// Sets the verdicts from `first` on, which are of one level, and claims their midpoints.
  template <class Real>
  void judge(Hierarchy& hierarchy, const Stream<Vec3<Real>>& positions, std::int64_t first,
             int level) const;

 private:
  const Surface* surface_;
  const Selective* options_;
  Stream<bool> mask_;
};

}  // namespace rill::subdivision
