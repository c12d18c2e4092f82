#pragma once

#include <rill/kernels/subdivision/adaptive/front.hpp>
#include <rill/kernels/subdivision/cage/geometry.hpp>
#include <rill/kernels/subdivision/options.hpp>

namespace rill::subdivision {

/// Sets the verdicts of a front's candidates by a criterion, and claims their midpoints.
template <class Real>
void judge_by_criterion(const Adaptive& options, const Bounds& bounds, const Front<Real>& front,
                        const Stream<Vec3<Real>>& positions, Hierarchy& hierarchy);

}  // namespace rill::subdivision
