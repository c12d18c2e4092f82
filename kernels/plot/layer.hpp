#pragma once

// A series is drawn on a layer, which is then blended into the picture. A pixel keeps the most
// cover that any shape gives it, so the order of the shapes does not matter.

#include <rill/kernels/plot/ink.hpp>
#include <rill/kernels/plot/reader.hpp>
#include <rill/streams/scatter.hpp>

#include <cmath>

namespace rill::plotting {

/// How much of each pixel is still bare, from `all_bare` down to 0.
using Layer = Stream<std::uint32_t>;
constexpr std::uint32_t all_bare = 255;

/// Inks a pixel whose centre is at that distance outside a shape, or inside if it is negative.
RILL_KERNEL void cover(const Scatter<std::uint32_t>& layer, std::int64_t pixel, float distance) {
  if (distance >= 0.5f) return;
  layer.atomic_min(pixel, static_cast<std::uint32_t>(std::max(distance + 0.5f, 0.0f) * 255));
}

/// A series' points in a picture, whose rows count down from the top.
struct Projection {
  Projection(const Series& series, const Limits& limits, const Shape& picture)
      : x(series.x()),
        y(series.y()),
        size(series.size()),
        across(limits.x.low, limits.x.high, static_cast<int>(picture.x)),
        down(limits.y.high, limits.y.low, static_cast<int>(picture.y)) {}

  /// Returns whether the point is finite.
  RILL_KERNEL bool locate(std::int64_t at, glm::dvec2& pixel) const {
    const glm::dvec2 point(x[at], y[at]);
    pixel = glm::dvec2(across.pixel(point.x), down.pixel(point.y));
    return std::isfinite(point.x) && std::isfinite(point.y);
  }

  RILL_KERNEL glm::dvec2 corner() const { return {across.pixels, down.pixels}; }

  Reader x, y;
  std::int64_t size;
  Axis across, down;
};

/// The points from `begin` up to `end`.
struct Run {
  std::int64_t begin, end;
};

void draw_line(const Series& series, const Projection& points, float width, Layer& layer);
void draw_markers(const Projection& points, Run run, const Ink& ink, Layer& layer);

/// Draws the number of points in each pixel straight into the picture, if there are more than
/// `fewest` in all. Returns whether there are. It waits.
bool draw_density(const Projection& points, Run run, std::int64_t fewest, Colour colour,
                  const View<Colour>& picture);

}  // namespace rill::plotting
