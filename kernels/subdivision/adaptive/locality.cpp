#include <rill/kernels/subdivision/adaptive/locality.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

constexpr int axis_bits = 7;

// Morton's order: the bits of the three coordinates take turns.
template <class Real>
RILL_KERNEL void key_place(Triangle triangle, Table<Vec3<Real>> positions, glm::dvec3 low,
                           double size, Id& key) {
  const glm::uvec3 cell((glm::dvec3(positions[triangle.x]) - low) / size *
                        ((1 << axis_bits) - 1.0));
  unsigned bits = 0;
  RILL_UNROLL
  for (int bit = axis_bits - 1; bit >= 0; --bit) {
    bits = bits << 3 | (cell.x >> bit & 1) << 2 | (cell.y >> bit & 1) << 1 | (cell.z >> bit & 1);
  }
  key = bits;
}

}  // namespace

template <class Real>
Stream<Id> local_order(const Stream<Triangle>& triangles, const View<const Vec3<Real>>& positions,
                       const Bounds& bounds) {
  // Fewer faces fit the cache, or each is split so often that it is a neighbourhood of its own.
  constexpr std::int64_t fewest_to_sort = 10'000;
  if (triangles.size() < fewest_to_sort) return counting(triangles.size());
  Stream<Id> keys(triangles.size());
  run<key_place<Real>>(triangles, positions, bounds.low,
                       std::max(bounds.diagonal(), std::numeric_limits<double>::min()), keys);
  return sort_keys(keys, 1 << 3 * axis_bits);
}

template Stream<Id> local_order(const Stream<Triangle>&, const View<const glm::vec3>&,
                                const Bounds&);
template Stream<Id> local_order(const Stream<Triangle>&, const View<const glm::dvec3>&,
                                const Bounds&);

}  // namespace rill::subdivision
