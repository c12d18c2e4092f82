#pragma once

#include <rill/kernels/subdivision/cage/grid.hpp>

namespace rill::subdivision {

template <class Point>
using Corners = std::array<Point, 3>;

/// The limit surface of a regular face, as the 15 points of a quartic Bezier triangle, times 24.
/// Each array goes round the corners, with `forward` and `backward` beside them on their two sides.
template <class Point>
struct Quartic {
  Corners<Point> corner, forward, backward, side, inner;

  RILL_KERNEL explicit Quartic(Grid<1, Point> net) {
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      const auto [centre, ring] = net.star(c, 0, 0);
      const Point near = times(10, centre) + times(2, ring[0] + ring[1]) + (ring[2] + ring[5]);
      const Point shared = near + times(2, centre);
      corner[c] = shared + (ring[2] + ring[5]) + times(2, ring[3] + ring[4]);
      forward[c] = shared + times(2, ring[0] + ring[5]) + (ring[1] + ring[4]);
      backward[c] = shared + times(2, ring[1] + ring[2]) + (ring[0] + ring[3]);
      side[c] = times(8, centre + ring[0]) + times(4, ring[1] + ring[5]);
      inner[c] = near + times(4, ring[0] + ring[1]);
    }
  }

  /// All but the last step of de Casteljau's algorithm: a triangle in the tangent plane, which has
  /// the surface's point at the same weights.
  RILL_KERNEL Corners<Point> tangent_triangle(const Vec3<RealOf<Point>>& weights) const {
    const auto mix = [&](int c, const Point& own, const Point& next, const Point& previous) {
      return weights[c] * own + weights[next_corner(c)] * next +
             weights[previous_corner(c)] * previous;
    };
    const Point centre = mix(0, inner[0], inner[1], inner[2]);
    Corners<Point> ahead;
    Corners<Point> behind;
    Corners<Point> tips;
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      ahead[c] = mix(c, forward[c], side[c], inner[c]);
      behind[c] = mix(c, backward[c], inner[c], side[previous_corner(c)]);
      tips[c] = mix(c, mix(c, corner[c], forward[c], backward[c]), ahead[c], behind[c]);
    }
    const auto middle = [&](int c) { return mix(c, ahead[c], behind[next_corner(c)], centre); };
    const Corners<Point> middles{middle(0), middle(1), middle(2)};
    const auto last = [&](int c) {
      return mix(c, tips[c], middles[c], middles[previous_corner(c)]);
    };
    return {last(0), last(1), last(2)};
  }
};

}  // namespace rill::subdivision
