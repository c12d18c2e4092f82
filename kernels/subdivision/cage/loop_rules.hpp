#pragma once

// The masks of Loop's scheme. C. Loop, "Smooth subdivision surfaces based on triangles", 1987;
// creases from H. Hoppe et al., "Piecewise smooth surface reconstruction", 1994.

#include <rill/runtime/vector.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace rill::subdivision {

/// A point is a number, or a vector or Pack of them.
template <class Point>
using RealOf = std::conditional_t<std::is_arithmetic_v<Point>, Vec3<Point>, Point>::value_type;

template <class Point>
RILL_KERNEL Point times(double weight, const Point& point) {
  return static_cast<RealOf<Point>>(weight) * point;
}

/// On the edge from a to b, between the vertices `left` and `right`.
template <class Point>
RILL_KERNEL Point edge_point(const Point& a, const Point& b, const Point& left,
                             const Point& right) {
  return times(3.0 / 8, a + b) + times(1.0 / 8, left + right);
}

template <class Point>
RILL_KERNEL Point sharp_edge_point(const Point& a, const Point& b) {
  return times(0.5, a + b);
}

/// The vertex to imagine across a sharp edge. With it the regular masks give the crease rules.
template <class Point>
RILL_KERNEL Point reflection(const Point& a, const Point& b, const Point& apex) {
  return a + (b - apex);
}

/// What each neighbour that counts weighs in a vertex's next position, and in its limit.
struct VertexWeights {
  double next, limit;
};

/// For a vertex on a crease, where only its two neighbours along it count.
RILL_KERNEL VertexWeights crease_weights() { return {1.0 / 8, 1.0 / 6}; }

/// For an angle of at most pi. A Taylor series, because the back ends' own differ in the last bit.
RILL_KERNEL double cosine(double angle) {
  double sum = 1;
  RILL_UNROLL
  for (int term = 14; term > 0; --term) {
    sum = 1 - sum * (angle * angle) * (1.0 / (2 * term * (2 * term - 1)));
  }
  return sum;
}

RILL_KERNEL VertexWeights smooth_weights(double valence) {
  const double root = 3.0 / 8 + cosine(2 * std::numbers::pi / valence) / 4;
  const double next = (5.0 / 8 - root * root) / valence;
  return {next, 1 / (valence + 3 / (8 * next))};
}

/// With a largest component of 1, so that products stay within range, or else zero.
template <class Point>
RILL_KERNEL Point to_unit_scale(const Point& vector) {
  const auto most =
      std::max(std::max(std::abs(vector[0]), std::abs(vector[1])), std::abs(vector[2]));
  return (most < std::numeric_limits<RealOf<Point>>::min() ? 0 : 1 / most) * vector;
}

/// Of length 1, or zero if `vector` is.
template <class Point>
RILL_KERNEL Point direction(const Point& vector) {
  const Point scaled = to_unit_scale(vector);
  return (1 / std::sqrt(std::max<RealOf<Point>>(dot(scaled, scaled), 0.5))) * scaled;
}

/// The normal of a surface with two tangents, of which the second is anticlockwise of the first.
template <class Point>
RILL_KERNEL glm::vec3 normal_of(const Point& first, const Point& second) {
  const auto normal = direction(cross(to_unit_scale(first), second));
  return {normal[0], normal[1], normal[2]};
}

/// A vertex of valence 6 with its neighbours, anticlockwise.
template <class Point>
struct Star {
  Point centre;
  std::array<Point, 6> ring;

  RILL_KERNEL Point vertex_point() const { return weighted(1.0 / 16); }
  RILL_KERNEL Point limit() const { return weighted(1.0 / 12); }

  /// On the edge to `ring[spoke]`.
  RILL_KERNEL Point spoke_point(int spoke) const {
    return edge_point(centre, ring[spoke], ring[(spoke + 1) % 6], ring[(spoke + 5) % 6]);
  }

  /// The limit surface's derivative towards `ring[0]`.
  RILL_KERNEL Point tangent() const {
    return times(1.0 / 3, ring[0] - ring[3]) +
           times(1.0 / 6, (ring[1] - ring[4]) + (ring[5] - ring[2]));
  }

  RILL_KERNEL glm::vec3 normal() const {
    return normal_of(tangent(), (ring[1] - ring[4]) + (ring[2] - ring[5]));
  }

 private:
  RILL_KERNEL Point weighted(double weight) const {
    const Point sum = (ring[0] + ring[3]) + (ring[1] + ring[4]) + (ring[2] + ring[5]);
    return times(1 - 6 * weight, centre) + times(weight, sum);
  }
};

}  // namespace rill::subdivision
