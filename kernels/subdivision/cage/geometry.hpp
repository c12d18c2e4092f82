#pragma once

#include <rill/models/mesh.hpp>
#include <rill/streams/stream.hpp>

#include <cmath>
#include <limits>

namespace rill {

/// An axis-aligned box, which starts empty.
struct Bounds {
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high{-std::numeric_limits<double>::infinity()};

  void add(const glm::dvec3& point) { *this = {min(low, point), max(high, point)}; }

  double diagonal() const { return std::hypot(high.x - low.x, high.y - low.y, high.z - low.z); }

  /// The largest magnitude of a coordinate.
  double reach() const {
    const glm::dvec3 each = max(abs(low), abs(high));
    return std::max({each.x, each.y, each.z});
  }
};

namespace subdivision {

/// Points in either precision.
using Points = std::variant<View<const glm::vec3>, View<const glm::dvec3>>;

/// An indexed triangle mesh in a context's memory.
template <class Real>
struct Geometry {
  Stream<Vec3<Real>> positions;
  Stream<Triangle> triangles;
};

template <class Real>
Bounds bounds_of(const Stream<Vec3<Real>>& positions);

/// Copies a host mesh to the current context. Throws ArgumentError, naming the first culprit, for a
/// position that is not finite or an index that is out of range.
template <class Real>
Geometry<Real> upload(const Array<Vec3<Real>>& positions, const Array<Triangle>& triangles);

/// Changes the precision, if that differs.
template <class From, class To>
void convert(const View<const Vec3<From>>& from, const View<Vec3<To>>& to);

View<const glm::dvec3> in_double(const Points& points);

}  // namespace subdivision
}  // namespace rill
