#include "../command.hpp"
#include "saver.hpp"

#include <rill/kernels/plot/functions.hpp>
#include <rill/models/output_file.hpp>
#include <rill/models/printable.hpp>
#include <rill/viewer/plot/chart_view.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

using viewer::Chart;

/// Forge's demo: from 0 to 2 pi in steps of 0.1, with y from -1 to 1.
void add_functions(Chart& chart) {
  constexpr viewer::Spacing x{0, 0.1};
  const plotting::Functions y = plotting::sample_functions(x, 63);
  chart.add(x, y.sine, {.label = "sine"})
      .add(x, y.cosine, {.label = "cosine"})
      .add(x, y.tangent, {.label = "tangent", .marker = viewer::Marker::triangle})
      .add(x, y.log10, {.label = "log10", .line = false, .marker = viewer::Marker::cross});
  // With a margin, so that the frame does not cut the crests.
  viewer::AxisOptions& axis = chart.options.y;
  if (!axis.low && !axis.high) std::tie(axis.low, axis.high) = std::pair(-1.1, 1.1);
}

/// A line through it would be nothing but dots.
bool has_no_neighbours(const std::vector<double>& values) {
  return std::ranges::adjacent_find(values, [](double a, double b) {
           return std::isfinite(a) && std::isfinite(b);
         }) == values.end();
}

void add_sheet(Chart& chart, const PlotJob& job, BackendChoice backend) {
  Sheet sheet = read_csv(job.input, job.csv);
  for (const std::string& note : sheet.notes) say(job.input.string() + ": " + note);
  // A picture is drawn once, and a window many times.
  const double seconds_a_point = job.output.empty() ? 1e-7 : 5e-9;
  const auto points = static_cast<double>(sheet.x.values.size() * sheet.series.size());
  const Context context = choose_context(backend, {points * seconds_a_point, 8 * points});

  const Stream<double> x = to_stream(sheet.x.values, context);
  for (SheetColumn& column : sheet.series) {
    const std::vector<double> values = std::move(column.values);
    viewer::SeriesStyle style{.label = column.name};
    if (has_no_neighbours(values)) style.line = false;
    chart.add(x, to_stream(values, context), style);
  }
  viewer::ChartOptions& options = chart.options;
  if (options.title.empty()) options.title = sheet.title;
  if (options.x.label.empty()) options.x.label = sheet.x.name;
  options.x.meaning = sheet.x_meaning;
  options.x.names = std::move(sheet.x_names);
}

void keep_columns(Chart& chart, const std::vector<std::string>& names) {
  std::vector<std::string> all;
  all.reserve(chart.entries.size());
  for (const Chart::Entry& entry : chart.entries) all.push_back(entry.style.label);
  for (const std::string& name : names) {
    if (std::ranges::contains(all, name)) continue;
    throw ArgumentError(
        fmt::format(R"(no series is named "{}"; there are "{}")", name, fmt::join(all, R"(", ")")));
  }
  std::erase_if(chart.entries, [&](const Chart::Entry& entry) {
    return !std::ranges::contains(names, entry.style.label);
  });
}

Chart chart_for(const PlotJob& job, BackendChoice backend) {
  Chart chart(job.chart);
  if (job.input.empty()) {
    const ScopedContext scope(choose_context(backend, {0}));
    add_functions(chart);
  } else {
    add_sheet(chart, job, backend);
  }
  if (!job.columns.empty()) keep_columns(chart, job.columns);
  for (std::size_t at = 0; at < chart.entries.size(); ++at) {
    viewer::SeriesStyle& style = chart.entries[at].style;
    if (!job.lines.empty()) style.line = job.lines[at % job.lines.size()];
    if (!job.markers.empty()) style.marker = job.markers[at % job.markers.size()];
    if (!job.colours.empty()) style.colour = job.colours[at % job.colours.size()];
  }
  if (chart.entries.size() == 1 && chart.options.y.label.empty()) {
    chart.options.y.label = chart.entries[0].style.label;
    chart.options.legend = false;
  }
  if (job.lines.empty() && chart.entries[0].series.order() == plotting::Order::mixed) {
    say("x is not sorted, so this is a scatter; --style line joins the points");
  }
  return chart;
}

void show_chart(Chart& chart, const std::filesystem::path& name, glm::ivec2 size) {
  const ScopedContext scope(chart.context());
  viewer::Viewer window({.title = "rill: " + name.string(), .size = size});
  viewer::ChartView view(window, chart);
  window.on_message = say;
  window.on_key('S', "Save a screenshot", [&] { save_screenshot(window, name); });
  window.show([&](viewer::Frame& frame) { view.update(frame.mouse); });
}

nlohmann::ordered_json describe_chart(Chart& chart) {
  const auto ends = [](const plotting::Interval& interval) {
    return std::array{interval.low, interval.high};
  };
  nlohmann::ordered_json series = nlohmann::ordered_json::array();
  for (const Chart::Entry& entry : chart.entries) {
    series.push_back(
        {{"name", printable(entry.style.label)}, {"range", ends(entry.series.y_extent())}});
  }
  constexpr std::array meanings{"number", "time", "name"};
  const plotting::Series& first = chart.entries[0].series;
  return {{"title", printable(chart.options.title)},
          {"rows", first.size()},
          {"x",
           {{"name", printable(chart.options.x.label)},
            {"kind", meanings[static_cast<int>(chart.options.x.meaning)]},
            {"range", ends(first.x_extent())}}},
          {"series", series},
          {"xlim", ends(chart.limits().x)},
          {"ylim", ends(chart.limits().y)},
          {"backend", backend_name(chart.context().backend())}};
}

}  // namespace

Report plot(const PlotJob& job, BackendChoice backend) {
  if (!job.output.empty()) check_writable(job.output);
  Chart chart = chart_for(job, backend);
  if (job.output.empty()) {
    show_chart(chart, job.input.empty() ? "plot" : job.input.filename(), job.size);
  } else {
    write_picture(job.output, chart.picture(job.size));
  }

  Report report{"", describe_chart(chart)};
  if (!job.output.empty()) {
    report.text = fmt::format("{}: {}x{}, {} series of {}\n", printable(job.output.string()),
                              job.size.x, job.size.y, chart.entries.size(),
                              counted(chart.entries[0].series.size(), "point", "points"));
  }
  return report;
}

}  // namespace rill::app
