#pragma once

#include <rill/kernels/subdivision/cage/edges.hpp>
#include <rill/kernels/subdivision/cage/grid.hpp>

namespace rill::subdivision {

/// Where a vertex of the result lies in the cage: a cell of a face's finest possible grid.
struct Site {
  static constexpr int levels = 30;
  static constexpr int steps = 1 << levels;

  Id face;
  Cell cell;

  RILL_KERNEL static Site at_corner(Id corner) {
    return {corner / 3, from_corner(steps, static_cast<int>(corner % 3), 0, 0)};
  }

  /// Of the face's corners. They sum to `steps`.
  RILL_KERNEL glm::ivec3 weights() const { return {steps - cell.x - cell.y, cell.x, cell.y}; }

  /// The corner that it lies at, or `none`.
  RILL_KERNEL Id corner() const { return with_weight(steps, 0); }

  /// A side that it lies on, or `none`.
  RILL_KERNEL Id side() const { return with_weight(0, 1); }

  /// The same place in another face, which must touch it.
  RILL_KERNEL Site in_face(Id other, const Table<Triangle>& triangles) const {
    if (other == face) return *this;
    const Triangle own = triangles[face];
    const auto weight_of = [&](Id vertex) {
      const glm::ivec3 all = weights();
      return (own.x == vertex ? all.x : 0) + (own.y == vertex ? all.y : 0) +
             (own.z == vertex ? all.z : 0);
    };
    return {other, {weight_of(triangles[other].y), weight_of(triangles[other].z)}};
  }

  /// The same place in the first face of the edge that it lies on, if it does.
  RILL_KERNEL Site in_first_face(const Table<Id>& first_sides,
                                 const Table<Triangle>& triangles) const {
    return side() == none ? *this : in_face(first_sides[side()] / 3, triangles);
  }

  /// Interpolates linearly. On an edge only its two ends count, so all of its faces agree exactly.
  template <class Value>
  RILL_KERNEL Value blend(const Value& a, const Value& b, const Value& c) const {
    const glm::dvec3 shares = glm::dvec3(weights()) * (1.0 / steps);
    return shares.x * a + shares.y * b + shares.z * c;
  }

  template <class Real>
  RILL_KERNEL Real blend(const Vec3<Real>& at_corners) const {
    return static_cast<Real>(blend<double>(at_corners.x, at_corners.y, at_corners.z));
  }

 private:
  RILL_KERNEL Id with_weight(int weight, int turn) const {
    const glm::ivec3 all = weights();
    if (all.x == weight) return 3 * face + turn;
    if (all.y == weight) return 3 * face + turn + 1;
    return all.z == weight ? 3 * face + (turn + 2) % 3 : none;
  }
};

/// Those of a triangle of the result, whose corners' sites lie in the face that has `given`.
RILL_KERNEL Texcoords blend_texcoords(const Texcoords& given, const std::array<Site, 3>& sites) {
  const auto at = [&](const Site& site) {
    return glm::vec2(site.blend<glm::dvec2>(given[0], given[1], given[2]));
  };
  return {at(sites[0]), at(sites[1]), at(sites[2])};
}

}  // namespace rill::subdivision
