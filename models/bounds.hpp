#pragma once

#include <rill/runtime/vector.hpp>

#include <cmath>
#include <limits>

namespace rill {

/// An axis-aligned box, which starts empty.
struct Bounds {
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high{-std::numeric_limits<double>::infinity()};

  void add(const glm::dvec3& point) { *this = {min(low, point), max(high, point)}; }

  double diagonal() const { return std::hypot(high.x - low.x, high.y - low.y, high.z - low.z); }

  /// The largest magnitude of a coordinate.
  double reach() const {
    const glm::dvec3 each = max(abs(low), abs(high));
    return std::max({each.x, each.y, each.z});
  }
};

}  // namespace rill
