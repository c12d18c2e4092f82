#include <rill/kernels/plot/draw.hpp>
#include <rill/kernels/plot/layer.hpp>
#include <rill/streams/run.hpp>

namespace rill::plotting {
namespace {

RILL_KERNEL void blend_layer(std::uint32_t bare, Colour colour, Colour& pixel) {
  if (bare == all_bare) return;
  constexpr std::uint32_t whole = all_bare * 255;
  const std::uint32_t share = (all_bare - bare) * colour.a;
  const glm::uvec3 sum = glm::uvec3(pixel) * (whole - share) + glm::uvec3(colour) * share;
  pixel = Colour((sum + whole / 2) / whole, pixel.a);
}

/// All the points whose markers may show.
Run run_in_view(const Series& series, const Axis& across, float marker_size) {
  if (series.order() == Order::mixed || series.size() <= most_markers) return {0, series.size()};
  const std::vector starts = to_vector(series.cut(across, static_cast<int>(marker_size) + 1));
  return {starts.front(), starts.back()};
}

void check_drawing(const Series& series, const Ink& ink, const Projection& points,
                   const View<Colour>& picture) {
  if (series.context() != picture.context()) {
    throw ArgumentError("plot: the series and the picture are in different contexts");
  }
  for (const double scale : {points.across.scale, -points.down.scale}) {
    if (std::isfinite(scale) && scale > 0) continue;
    throw ArgumentError("plot: the limits must be finite, and the low one below the high one");
  }
  for (const float size : {ink.line_width, ink.marker_size}) {
    if (size >= 0 && size <= 1000) continue;
    throw ArgumentError("plot: a line's width and a marker's size must be from 0 to 1,000 pixels");
  }
}

}  // namespace

void draw(const Series& series, const Ink& ink, const Limits& limits, const View<Colour>& picture) {
  if (picture.empty()) return;
  const Projection points(series, limits, picture.shape());
  check_drawing(series, ink, points, picture);
  const bool has_line = ink.line_width > 0;
  Run marked{0, 0};
  if (ink.marker != Marker::none) marked = run_in_view(series, points.across, ink.marker_size);
  if (marked.end - marked.begin > most_markers) {
    if (has_line) {
      marked.end = marked.begin;
    } else if (draw_density(points, marked, most_markers, ink.colour, picture)) {
      return;
    }
  }

  Layer layer(picture.shape(), picture.context());
  fill(layer, all_bare);
  if (has_line) draw_line(series, points, ink.line_width, layer);
  draw_markers(points, marked, ink, layer);
  run<blend_layer>(layer, ink.colour, picture);
}

}  // namespace rill::plotting
