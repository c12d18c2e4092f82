#pragma once

#include <rill/runtime/compiler.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>

namespace rill::plotting {

/// With both ends. By default it is empty.
struct Interval {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  RILL_KERNEL bool empty() const { return low > high; }
  /// Unlike the whole, it cannot overflow.
  RILL_KERNEL double half_length() const { return high / 2 - low / 2; }
  bool operator==(const Interval&) const = default;
};

RILL_KERNEL Interval joined(const Interval& a, const Interval& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

/// The part of the plane that a picture shows.
struct Limits {
  Interval x, y;

  bool operator==(const Limits&) const = default;
};

/// Maps values to a row or a column of pixels, in which pixel i reaches from i to i + 1.
struct Axis {
  /// `from` lies at 0 and `to` at `count`.
  Axis(double from, double to, int count)
      : half_from(from / 2), scale(count / (to / 2 - from / 2)), pixels(count) {}

  /// Far values are held where products of two still fit in a double.
  RILL_KERNEL double pixel(double value) const {
    return std::clamp((value / 2 - half_from) * scale, -1e150, 1e150);
  }

  double value(double pixel) const { return 2 * (half_from + pixel / scale); }

  double half_from, scale;
  std::int64_t pixels;
};

}  // namespace rill::plotting
