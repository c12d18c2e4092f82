#pragma once

#include <rill/models/bounds.hpp>
#include <rill/models/mesh.hpp>
#include <rill/streams/stream.hpp>

namespace rill::subdivision {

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

}  // namespace rill::subdivision
