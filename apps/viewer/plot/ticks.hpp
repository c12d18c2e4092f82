#pragma once

#include <rill/kernels/plot/axis.hpp>
#include <rill/viewer/plot/options.hpp>

namespace rill::viewer {

struct Tick {
  double value;
  std::string label;
};

struct Ticks {
  std::vector<Tick> marks;
  std::string note;  ///< what the labels leave out: a factor, an offset or a date
};

/// At round values, which cut the interval into no more than `steps` steps.
Ticks ticks_for(const AxisOptions& axis, const plotting::Interval& interval, int steps);

/// At whole years, months, days, hours, minutes or seconds, or decimals of those last. There are
/// none outside the years 0 to 9999.
std::optional<Ticks> time_ticks(const plotting::Interval& interval, int steps);

/// The multiples of 1, 2 or 5 times a power of ten in an interval. They are held as whole numbers,
/// so that their labels are exact.
struct RoundValues {
  /// With the shortest step that is at least `shortest`.
  RoundValues(const plotting::Interval& interval, double shortest);

  double value_of(std::int64_t digits) const;

  int exponent;
  std::vector<std::int64_t> multiples;  ///< of ten to the exponent
};

}  // namespace rill::viewer
