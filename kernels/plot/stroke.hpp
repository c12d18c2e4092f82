#pragma once

#include <rill/kernels/plot/layer.hpp>

#include <glm/ext/vector_int2_sized.hpp>

namespace rill::plotting {

/// Cuts off what lies beyond an edge, on the side that `sign` points to. Returns whether anything
/// is left. It works from the end that stays, whose digits are the ones that matter.
RILL_KERNEL bool clip(glm::dvec2& a, glm::dvec2& b, int axis, double edge, double sign) {
  const bool cuts_a = sign * (a[axis] - edge) > 0;
  const bool cuts_b = sign * (b[axis] - edge) > 0;
  if (cuts_a == cuts_b) return !cuts_a;
  const glm::dvec2 kept = cuts_a ? b : a;
  const glm::dvec2 away = (cuts_a ? a : b) - kept;
  glm::dvec2 end = kept + away * ((edge - kept[axis]) / away[axis]);
  end[axis] = edge;
  a = kept;
  b = end;
  return true;
}

/// The pixels, of `count`, whose centres are from `low` to `high`: the first, and one past the
/// last.
RILL_KERNEL glm::ivec2 pixels_between(float low, float high, int count) {
  return clamp(glm::ivec2(glm::vec2(low, high) + 0.5f), 0, count);
}

/// Draws a segment with round ends. The lanes share the steps along its longer axis.
template <class AnyTile>
RILL_KERNEL void stroke(const AnyTile& tile, const Scatter<std::uint32_t>& layer, glm::dvec2 corner,
                        float radius, glm::dvec2 from, glm::dvec2 to) {
  const float reach = radius + 0.5f;
  if (!clip(from, to, 0, -reach, -1) || !clip(from, to, 0, corner.x + reach, 1) ||
      !clip(from, to, 1, -reach, -1) || !clip(from, to, 1, corner.y + reach, 1)) {
    return;
  }
  // From here on, x is the longer axis.
  const bool is_steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  const auto turned = [is_steep](glm::dvec2 v) { return is_steep ? glm::dvec2(v.y, v.x) : v; };
  const glm::vec2 start(turned(from));
  const glm::vec2 along(turned(to - from));
  const glm::ivec2 size(turned(corner));
  const glm::i64vec2 strides(turned(glm::dvec2(1, corner.x)));
  const bool is_dot = std::abs(along.x) < 1e-6f;
  const float slope = is_dot ? 0 : along.y / along.x;
  const float per_length = is_dot ? 0 : 1 / dot(along, along);
  const float breadth = reach * std::sqrt(1 + slope * slope);

  const glm::ivec2 steps = pixels_between(start.x + std::min(along.x, 0.0f) - reach,
                                          start.x + std::max(along.x, 0.0f) + reach, size.x);
  for (const int step : tile.each(steps[1] - steps[0])) {
    const int x = steps[0] + step;
    const float offset = static_cast<float>(x) + 0.5f - start.x;
    const float middle = start.y + slope * offset;
    const glm::ivec2 sides = pixels_between(middle - breadth, middle + breadth, size.y);
    for (int y = sides[0]; y < sides[1]; ++y) {
      const std::int64_t pixel = x * strides.x + y * strides.y;
      const glm::vec2 centre(offset, static_cast<float>(y) + 0.5f - start.y);
      const float share = std::clamp(dot(centre, along) * per_length, 0.0f, 1.0f);
      cover(layer, pixel, length(centre - share * along) - radius);
    }
  }
}

}  // namespace rill::plotting
