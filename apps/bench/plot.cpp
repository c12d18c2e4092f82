#include "suites.hpp"

#include <rill/viewer/plot/chart.hpp>

#include <random>

namespace rill::bench {
namespace {

constexpr std::int64_t signal_length = 100'000'000;
constexpr int pixel_columns = 1920;

/// A random walk with noise on it, and a spike in each ten million points.
Array<float> make_signal(unsigned seed) {
  std::minstd_rand random(seed);
  Array<float> values(signal_length);
  double level = 0;
  for (std::int64_t at = 0; at < signal_length; ++at) {
    const double noise = static_cast<double>(random()) * 0x1p-30 - 1;
    level += noise / 1000;
    values[at] = static_cast<float>(level + noise + (at % 10'000'019 == 5'000'000 ? 9 : 0));
  }
  return values;
}

/// The heights of the columns, with weights that make their order count.
double weigh_columns(const std::vector<plotting::Interval>& all) {
  double sum = 0;
  for (int at = 0; at < pixel_columns; ++at) sum += (2 * all[at].high - all[at].low) * (1 + at % 7);
  return sum;
}

void time_reduction(Row& row, const Array<float>& values, bool is_first) {
  const Stream<float> y = to_stream(values);
  const plotting::Axis axis(0, signal_length, pixel_columns);
  plotting::Series series(plotting::Spacing{}, y);
  const auto reduce = [&] {
    if (is_first) series.refresh();
    return series.reduce(axis);
  };
  row.rill("in streams", reduce, [&] {
    std::vector<plotting::Interval> found;
    for (const plotting::Summary& each : to_vector(reduce().summaries))
      found.push_back(each.finite);
    return weigh_columns(found);
  });
  if (is_first) row.floor([&] { read_floats(y); });

  std::vector<plotting::Interval> expected(pixel_columns);
  for (std::int64_t at = 0; at < signal_length; ++at) {
    plotting::Interval& column = expected[static_cast<int>(axis.pixel(static_cast<double>(at)))];
    column = joined(column, {values[at], values[at]});
  }
  row.expect(weigh_columns(expected), 0);
}

/// The picture must be that of a new chart on the CPU.
void time_chart(Row& row, const std::function<void(viewer::Chart&)>& add_series) {
  const auto ink = [](std::span<const Colour> pixels) {
    double sum = 0;
    for (const Colour pixel : pixels) sum += 765 - pixel.r - pixel.g - pixel.b;
    return sum;
  };
  viewer::Chart chart;
  add_series(chart);
  Stream<Colour> picture(1080, pixel_columns);
  row.rill(
      "text and pixels", [&] { chart.draw(picture); }, [&] { return ink(to_vector(picture)); });
  const ScopedContext on_cpu(Backend::cpu);
  viewer::Chart afresh;
  add_series(afresh);
  row.expect(ink(afresh.picture({pixel_columns, 1080}).pixels), 0);
}

}  // namespace

void time_plot(Results& results) {
  Array<float> signal;
  const auto time = [&](const std::string& name, const auto& measure) {
    results.row("plot: 100M floats, " + name, [&](Row& row) {
      if (signal.empty()) signal = make_signal(1);
      measure(row);
    });
  };
  time("to 1,920 columns", [&](Row& row) { time_reduction(row, signal, true); });
  time("the same after a pan", [&](Row& row) { time_reduction(row, signal, false); });
  time("a line, 1080p", [&](Row& row) {
    time_chart(row, [&](viewer::Chart& chart) { chart.add(to_stream(signal)); });
  });
  time("a density, 1080p", [&](Row& row) {
    const Array<float> x = make_signal(2);
    time_chart(row, [&](viewer::Chart& chart) { chart.add(to_stream(x), to_stream(signal)); });
  });
  time("a line with 1M gaps, 1080p", [&](Row& row) {
    for (std::int64_t at = 0; at < signal_length; at += 100) signal[at] = NAN;
    time_chart(row, [&](viewer::Chart& chart) { chart.add(to_stream(signal)); });
  });
}

}  // namespace rill::bench
