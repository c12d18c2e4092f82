#include "plot.hpp"

#include "streams.hpp"

#include <rill/viewer/plot/chart.hpp>

#include <fmt/core.h>

#include <random>

namespace rill::bench {
namespace {

constexpr std::int64_t points = 100'000'000;
constexpr int columns = 1920;

/// A random walk with noise on it, and a spike in each ten million points.
Array<float> make_signal(unsigned seed) {
  std::minstd_rand random(seed);
  Array<float> values(points);
  double level = 0;
  for (std::int64_t at = 0; at < points; ++at) {
    const double noise = static_cast<double>(random()) * 0x1p-30 - 1;
    level += noise / 1000;
    values[at] = static_cast<float>(level + noise + (at % 10'000'019 == 5'000'000 ? 9 : 0));
  }
  return values;
}

void check_columns(const plotting::Columns& found, const Array<float>& values,
                   const plotting::Axis& axis) {
  std::vector<plotting::Interval> expected(columns);
  for (std::int64_t at = 0; at < points; ++at) {
    plotting::Interval& column = expected[static_cast<int>(axis.pixel(static_cast<double>(at)))];
    column = joined(column, {values[at], values[at]});
  }
  if (std::ranges::equal(to_vector(found.summaries), expected, {}, &plotting::Summary::finite))
    return;
  throw Error("the columns differ from those of a plain loop");
}

}  // namespace

void time_plot(const Context& context) {
  const ScopedContext scope(context);
  fmt::print("\nplot of 100M floats, {}\n", backend_name(context.backend()));
  const auto time = [](std::string_view title, const Work& work) {
    work();
    fmt::print("  {:48}{:10.3f} ms\n", title, median_ms(work, Pages::warm));
  };
  Array<float> values = make_signal(1);
  const Stream<float> y = to_stream(values);
  const plotting::Axis axis(0, points, columns);
  const auto reduce_afresh = [&] { return plotting::Series(plotting::Spacing{}, y).reduce(axis); };
  check_columns(reduce_afresh(), values, axis);
  time("floor: their sum", [&] { read_floats(y); });
  time("to 1,920 columns", reduce_afresh);

  viewer::Chart line;
  line.add(y);
  time("the same again, as after a pan", [&] { line.entries[0].series.reduce(axis); });
  Stream<Colour> picture(1080, columns);
  time("chart of 1920 x 1080: a line", [&] { line.draw(picture); });
  for (std::int64_t at = 0; at < points; at += 100) values[at] = NAN;
  viewer::Chart broken;
  broken.add(to_stream(values));
  time("  a line with a gap in each 100 points", [&] { broken.draw(picture); });
  line.entries[0].style.line = false;
  time("  their density", [&] { line.draw(picture); });
  viewer::Chart cloud;
  cloud.add(to_stream(make_signal(2)), y);
  time("  their density against an unsorted x", [&] { cloud.draw(picture); });
}

}  // namespace rill::bench
