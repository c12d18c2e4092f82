#pragma once

// How far a face is from meeting a criterion. Each estimate covers every triangle inscribed in the
// face's piece of the limit surface, so the triangles that repair cracks need no test of their own.
//
// A regular face is a quartic box spline, whose derivatives have exact bounds. For a face with an
// irregular corner, and for the discount on sliding, the estimates are empirical: the tests hold
// them against dense limit points on folded meshes, slivers and high valences.

#include <rill/kernels/subdivision/adaptive/bezier.hpp>

#include <algorithm>
#include <cmath>

namespace rill::subdivision {

/// How a side of the limit surface strays from its chord, at its middle.
template <class Point>
struct Bend {
  Point offset;  ///< from the middle of the chord
  Point twist;   ///< the derivative less the chord, both per half side

  /// `halves` is the face split once. The middles of its sides are regular vertices.
  RILL_KERNEL Bend(Grid<2, Point> halves, const Corners<Point>& limits, int side) {
    const Star<Point> middle = halves.star(side, 1, 0);
    const Point& from = limits[side];
    const Point half_chord = times(0.5, limits[next_corner(side)] - from);
    offset = middle.limit() - (from + half_chord);
    twist = middle.tangent() - half_chord;
  }
};

/// The longest chord between two points of the face.
struct LengthEstimate {
  static constexpr int gain_per_level = 2;

  /// The surface's derivatives lie in the convex hull of four times the edges of its Bezier net.
  template <class Point>
  RILL_KERNEL static RealOf<Point> regular(Grid<1, Point> net, bool /*has_sharp_side*/) {
    const auto [corner, forward, backward, side, inner] = Quartic<Point>(net);
    LongestOf<Point> longest;
    const auto add_triangle = [&](const Point& a, const Point& b, const Point& c) {
      longest.add(a - b, b - c, c - a);
    };
    // The ten upright triangles of the net hold each of its edges once.
    add_triangle(inner[0], inner[1], inner[2]);
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      add_triangle(corner[c], forward[c], backward[c]);
      add_triangle(forward[c], side[c], inner[c]);
      add_triangle(backward[c], inner[c], side[previous_corner(c)]);
    }
    return longest.length() * RealOf<Point>(1.0 / 6);
  }

  /// The chords, and from each corner to the inner Bezier points of a cubic on the far side.
  template <class Point>
  RILL_KERNEL static RealOf<Point> pinned(Grid<1, Point> /*net*/, Grid<2, Point> halves,
                                          const Corners<Point>& limits, bool /*has_sharp_side*/) {
    LongestOf<Point> longest;
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      const Bend<Point> bend(halves, limits, c);
      const Point chord = limits[next_corner(c)] - limits[c];
      const Point start = limits[c] - limits[previous_corner(c)];
      longest.add(chord, start + times(1.0 / 3, chord) + times(4.0 / 3, bend.offset - bend.twist),
                  start + times(2.0 / 3, chord) + times(4.0 / 3, bend.offset + bend.twist));
    }
    return longest.length();
  }

 private:
  template <class Point>
  struct LongestOf {
    Point squared{0, 0, 0};

    RILL_KERNEL void add(const Point& a, const Point& b, const Point& c) {
      squared = max(squared, sums(a * a, b * b, c * c));
    }
    RILL_KERNEL RealOf<Point> length() const {
      return std::sqrt(std::max(squared[0], std::max(squared[1], squared[2])));
    }
  };
};

/// Measures a displacement of the surface. Sliding along a flat surface hardly moves it, so that
/// part counts for less, down to half. Near a fold or a sharp edge it counts in full.
template <class Point>
class SurfaceNorm {
 public:
  using Real = RealOf<Point>;

  RILL_KERNEL SurfaceNorm(Grid<1, Point> net, bool has_sharp_side) {
    const Point area = cross(net(0, 1, 0) - net(0, 0, 0), net(0, 0, 1) - net(0, 0, 0));
    const Real size = std::sqrt(dot(area, area));
    if (has_sharp_side || !(size > 0)) return;
    normal_ = (1 / size) * area;

    Real least_squared_cosine = 1;
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      const Point across = cross(net(c, 1, -1) - net(c, 0, 0), net(c, 1, 0) - net(c, 0, 0));
      const Real along = dot(normal_, across);
      const Real squared_cosine = along > 0 ? along * along / dot(across, across) : 0;
      least_squared_cosine = std::min(least_squared_cosine, squared_cosine);
    }
    slide_weight_ = std::min(Real{1}, Real{1.25} - least_squared_cosine);
  }

  RILL_KERNEL Real squared(const Point& v) const {
    const Real rise = dot(v, normal_);
    return slide_weight_ * dot(v, v) + (1 - slide_weight_) * (rise * rise);
  }

  RILL_KERNEL Real operator()(const Point& v) const { return std::sqrt(squared(v)); }

 private:
  Point normal_{0, 0, 0};
  Real slide_weight_ = 1;
};

/// The farthest that the surface lies from a triangle inscribed in the face.
struct ToleranceEstimate {
  static constexpr int gain_per_level = 4;

  /// The second derivative along a side is a blend of four second differences of the net.
  template <class Point>
  RILL_KERNEL static RealOf<Point> regular(Grid<1, Point> net, bool has_sharp_side) {
    const SurfaceNorm<Point> norm(net, has_sharp_side);
    std::array<RealOf<Point>, 3> sags{};
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      const auto curve = [&](int a, int b) {
        return (net(c, a - 1, b) - net(c, a, b)) + (net(c, a + 1, b) - net(c, a, b));
      };
      const Point apex = curve(0, 1);
      const auto at_ends = std::max(norm.squared(curve(0, 0)), norm.squared(curve(1, 0)));
      const auto beside = std::max(norm.squared(apex), norm.squared(apex + curve(1, -1)) / 4);
      sags[c] = std::sqrt(std::max(at_ends, beside)) / 8;
    }
    return combined(sags);
  }

  /// Fits a cubic to each side, and adds how far the centre is from where those put it.
  template <class Point>
  RILL_KERNEL static RealOf<Point> pinned(Grid<1, Point> net, Grid<2, Point> halves,
                                          const Corners<Point>& limits, bool has_sharp_side) {
    constexpr RealOf<Point> twist_sag = 0.385;  // the peak of x - x^3
    const SurfaceNorm<Point> norm(net, has_sharp_side);
    std::array<RealOf<Point>, 3> sags{};
    Point surprise(0, 0, 0);
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      const Bend<Point> bend(halves, limits, c);
      sags[c] = norm(bend.offset) + twist_sag * norm(bend.twist);
      // The centre of the middle quarter, which is regular, less the prediction.
      surprise = surprise + times(23.0 / 81, halves(c, 1, 0)) + times(7.0 / 162, halves(c, 0, 0)) +
                 times(1.0 / 324, halves(c, 1, -1) + halves(c, 2, -1)) -
                 (times(1.0 / 3, limits[c]) + times(4.0 / 9, bend.offset));
    }
    return combined(sags) + norm(surprise);
  }

 private:
  /// Covers the centre of a dome and the medians of a saddle.
  template <class Real>
  RILL_KERNEL static Real combined(const std::array<Real, 3>& sags) {
    return std::max(std::max(sags[0], sags[1]), sags[2]) +
           std::min(std::min(sags[0], sags[1]), sags[2]) / 3;
  }
};

}  // namespace rill::subdivision
