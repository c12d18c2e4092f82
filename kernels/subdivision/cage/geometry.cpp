#include <rill/kernels/subdivision/cage/geometry.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

constexpr std::int64_t nowhere = INT64_MAX;

template <class Real>
RILL_KERNEL std::int64_t unless_finite(Index at, Vec3<Real> position) {
  const Vec3<Real> sizes = abs(position);
  constexpr Real largest = std::numeric_limits<Real>::max();
  return sizes.x <= largest && sizes.y <= largest && sizes.z <= largest ? nowhere : at.x;
}

RILL_KERNEL std::int64_t unless_in_range(Index at, Triangle triangle, std::int64_t vertex_count) {
  return std::max({triangle.x, triangle.y, triangle.z}) < vertex_count ? nowhere : at.x;
}

template <class Real>
RILL_KERNEL Bounds point_bounds(Vec3<Real> position) {
  return {position, position};
}

struct Enclose {
  RILL_KERNEL Bounds operator()(const Bounds& a, const Bounds& b) const {
    return {Min{}(a.low, b.low), Max{}(a.high, b.high)};
  }
};

template <class From, class To>
RILL_KERNEL void convert_point(Vec3<From> from, Vec3<To>& to) {
  to = Vec3<To>(from);
}

}  // namespace

template <class Real>
Bounds bounds_of(const Stream<Vec3<Real>>& positions) {
  return transform_reduce<point_bounds<Real>>(Enclose{}, Bounds(), positions);
}

template <class Real>
Geometry<Real> upload(const Array<Vec3<Real>>& positions, const Array<Triangle>& triangles) {
  if (positions.size() >= UINT32_MAX) {
    throw SizeError("a mesh can have at most " + count_text(UINT32_MAX - 1) + " vertices");
  }
  Geometry<Real> mesh{to_stream(positions), to_stream(triangles)};
  const std::int64_t vertex = transform_reduce<unless_finite<Real>>(Min{}, nowhere, mesh.positions);
  if (vertex != nowhere) {
    throw ArgumentError("vertex " + std::to_string(vertex) + " has a position that is not finite");
  }
  const std::int64_t face =
      transform_reduce<unless_in_range>(Min{}, nowhere, mesh.triangles, mesh.positions.size());
  if (face != nowhere) {
    const Triangle triangle = triangles[face];
    throw ArgumentError("triangle " + std::to_string(face) + " uses index " +
                        std::to_string(std::max({triangle.x, triangle.y, triangle.z})) +
                        ", but there are " + std::to_string(positions.size()) + " vertices");
  }
  return mesh;
}

template <class From, class To>
void convert(const View<const Vec3<From>>& from, const View<Vec3<To>>& to) {
  run<convert_point<From, To>>(from, to);
}

View<const glm::dvec3> in_double(const Points& points) {
  const auto* floats = std::get_if<View<const glm::vec3>>(&points);
  if (floats == nullptr) return std::get<View<const glm::dvec3>>(points);
  Stream<glm::dvec3> doubles(floats->size());
  convert<float, double>(*floats, doubles);
  return doubles;
}

template void convert(const View<const glm::vec3>&, const View<glm::dvec3>&);
template void convert(const View<const glm::dvec3>&, const View<glm::dvec3>&);
template Bounds bounds_of(const Stream<glm::vec3>&);
template Bounds bounds_of(const Stream<glm::dvec3>&);
template Geometry<float> upload(const Array<glm::vec3>&, const Array<Triangle>&);
template Geometry<double> upload(const Array<glm::dvec3>&, const Array<Triangle>&);

}  // namespace rill::subdivision
