#include <rill/kernels/plot/draw.hpp>
#include <rill/viewer/host_memory.hpp>
#include <rill/viewer/plot/chart.hpp>

#include <fmt/core.h>

#include <cfloat>
#include <cmath>

namespace rill::viewer {
namespace {

using plotting::Interval;

/// Whether doubles can tell its ticks apart, and hold its scale.
bool can_show(const Interval& interval) {
  const double farthest = std::max(std::abs(interval.low), std::abs(interval.high));
  return std::isfinite(interval.low) && std::isfinite(interval.high) &&
         interval.half_length() >= std::max(1e-14 * farthest, 1e-300);
}

/// Ends that the axis leaves open lie a twentieth beyond the data.
Interval fitted_to(Interval data, const AxisOptions& axis, char name) {
  if (data.empty()) data = {0, 1};
  // The data may lie wholly on the wrong side of the one end that is given.
  if (axis.low) data = {*axis.low, std::max(data.high, *axis.low)};
  if (axis.high) data = {std::min(data.low, *axis.high), *axis.high};
  double margin = data.half_length() / 10;
  if (!can_show(data)) {
    const bool has_size = axis.meaning == Meaning::number && std::abs(data.low) > 1e-290;
    margin = has_size ? std::abs(data.low) / 20 : 1;
  }
  const Interval limits{axis.low.value_or(std::max(data.low - margin, -DBL_MAX)),
                        axis.high.value_or(std::min(data.high + margin, DBL_MAX))};
  if (can_show(limits)) return limits;
  throw ArgumentError(
      fmt::format("plot: cannot show {} from {} to {}: the limits must be finite, "
                  "rise, and differ within 13 digits",
                  name, limits.low, limits.high));
}

plotting::Ink ink_of(const Chart::Entry& entry, std::size_t place, float scale) {
  const SeriesStyle& style = entry.style;
  const bool has_line = style.line.value_or(entry.series.order() != plotting::Order::mixed &&
                                            entry.series.size() > 1);
  return {style.colour.value_or(colour_of(series_colours[place % series_colours.size()].second)),
          has_line ? style.line_width * scale : 0,
          has_line || style.marker != Marker::none ? style.marker : Marker::circle,
          style.marker_size * scale};
}

}  // namespace

Chart& Chart::add(Numbers x, Numbers y, SeriesStyle style) {
  plotting::Series series(std::move(x), std::move(y));
  if (!entries.empty() && series.context() != context()) {
    throw ArgumentError("plot: the series of a chart must be in one context");
  }
  entries.push_back({std::move(series), std::move(style)});
  reset();
  return *this;
}

Chart& Chart::add(Numbers y, SeriesStyle style) {
  return add(Spacing{}, std::move(y), std::move(style));
}

void Chart::refresh() {
  for (Entry& entry : entries) entry.series.refresh();
}

Context Chart::context() const {
  return entries.empty() ? Context::current() : entries[0].series.context();
}

plotting::Limits Chart::fitted(const AxisOptions& x, const AxisOptions& y) const {
  const auto extent = [&](const AxisOptions& axis, const auto& of_series) {
    Interval all;
    for (const Entry& entry : entries) {
      if (entry.visible && !(axis.low && axis.high)) all = joined(all, of_series(entry.series));
    }
    return all;
  };
  const Interval across =
      fitted_to(extent(x, [](const auto& series) { return series.x_extent(); }), x, 'x');
  return {across, fitted_to(extent(y, [&](const auto& series) { return series.y_extent(across); }),
                            y, 'y')};
}

const plotting::Limits& Chart::limits() {
  if (!limits_) limits_ = fitted(options.x, options.y);
  return *limits_;
}

bool Chart::set_limits(const plotting::Limits& limits) {
  if (!can_show(limits.x) || !can_show(limits.y)) return false;
  limits_ = limits;
  return true;
}

void Chart::fit() { limits_ = fitted({.meaning = options.x.meaning}, {}); }

void Chart::fit_y() { limits_ = fitted({.low = limits().x.low, .high = limits().x.high}, {}); }

Area Chart::draw(const View<Colour>& picture) {
  const glm::ivec2 size(picture.shape().x, picture.shape().y);
  std::vector<LegendEntry> legend;
  for (std::size_t at = 0; options.legend && at < entries.size(); ++at) {
    if (entries[at].style.label.empty()) continue;
    legend.push_back({entries[at].style.label, ink_of(entries[at], at, scale_for(size))});
    if (!entries[at].visible) legend.back().ink.colour.a = 0;
  }
  const Page page = draw_page(size, options, limits(), legend);
  streamRead(picture, page.picture.pixels);

  const auto [low, high] = page.area;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    if (!entries[at].visible) continue;
    plotting::draw(entries[at].series, ink_of(entries[at], at, scale_for(size)), limits(),
                   picture.domain({low.y, low.x}, {high.y, high.x}));
  }
  return page.area;
}

Picture Chart::picture(glm::ivec2 size) {
  // The picture, its page, and a layer for the series.
  require_host_memory(3.0 * sizeof(Colour) * size.x * size.y,
                      fmt::format("a chart of {}x{}", size.x, size.y));
  Stream<Colour> pixels({size.y, size.x}, context());
  draw(pixels);
  return {size, std::move(pixels).to_array()};
}

}  // namespace rill::viewer
