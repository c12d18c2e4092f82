#pragma once

// A face's grid is cut into patches of at most 16 steps a side, which are numbered as the
// triangles of a coarser grid are.

#include <rill/kernels/subdivision/uniform/numbering.hpp>

namespace rill::subdivision {

constexpr int deepest_patch = 4;

/// A triangle within a face's grid.
struct Patch {
  Cell origin;
  int sign;  ///< negative if it is turned by half a turn

  /// The one with that number, in a face that is cut `depth` times into patches of n steps a side.
  RILL_KERNEL static Patch numbered(Id number, int depth, int n) {
    if (depth == 0) return {{0, 0}, 1};
    const auto [cell, is_turned] = GridTriangle::numbered(number, 1U << depth);
    return {n * (is_turned ? cell + 1 : cell), is_turned ? -1 : 1};
  }

  RILL_KERNEL Cell in_face(Cell cell) const { return origin + sign * cell; }

  /// Whether its corner is the face's.
  RILL_KERNEL bool is_pinned(int corner, int n, int face_steps) const {
    return in_face(from_corner(n, corner, 0, 0)) == from_corner(face_steps, corner, 0, 0);
  }

  /// Of the patches that share a point of the rim, exactly one owns it. Upright ones cover all.
  RILL_KERNEL bool owns(Cell cell, int n, int face_steps) const {
    return sign > 0 && cell.y < n && (cell.x < n || origin.x + origin.y + n == face_steps);
  }
};

/// A point of any patch. Its stretch is corner 0, 1 or 2, the rest of side 0, 1 or 2, or the
/// inside.
struct alignas(8) PatchPoint {
  static constexpr int first_side = 3, inside = 6, stretches = 7;

  std::uint8_t i, j;
  std::uint8_t place;  ///< in the grid
  std::uint8_t stretch;
  std::int8_t u, v, w;  ///< its terms in its stretch's Formula

  static constexpr PatchPoint make(int n, int i, int j) {
    const int rest = n - i - j;
    const auto point = [&](int stretch, int u, int v, int w) {
      const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
      const auto term = [](int value) { return static_cast<std::int8_t>(value); };
      return PatchPoint{byte(i), byte(j), byte(place_in_grid(n, {i, j})), byte(stretch), term(u),
                        term(v), term(w)};
    };
    const auto on_side = [&](int side, int step) {
      return point(step == 0 ? side : first_side + side, step, -step * (step - 1) / 2, 0);
    };
    if (j == 0 && rest > 0) return on_side(0, i);
    if (rest == 0 && i > 0) return on_side(1, j);
    return i == 0 ? on_side(2, rest) : point(inside, j, i, -j * (j - 1) / 2);
  }

  RILL_KERNEL Cell cell() const { return {i, j}; }
};

/// Numbers one stretch of one patch. The numbers are quadratic in a point's steps, so a few fix
/// all.
struct alignas(16) Formula {
  Id base, by_u, by_v;
  Id is_owned;

  RILL_KERNEL Id operator()(const PatchPoint& point) const {
    return base + by_u * point.u + by_v * point.v + point.w;
  }

  RILL_KERNEL static Formula of_corner(Place place) {
    return {place.vertex, 0, 0, place.is_owned ? 1U : 0U};
  }

  /// From the numbers one, two and three steps along a side.
  RILL_KERNEL static Formula of_side(Id first, Id second, Id third, bool is_owned) {
    const Id curve = 2 * second - first - third;
    const Id slope = second - first + curve;
    return {first - slope, slope, curve, is_owned ? 1U : 0U};
  }

  RILL_KERNEL static Formula of_inside(const Rows& rows, const Patch& patch) {
    const Id base = rows.inside(patch.origin);
    return {base, rows.inside(patch.in_face({0, 1})) - base, static_cast<Id>(patch.sign), 1};
  }
};

/// The order of the points and triangles of any patch with sides of N steps.
template <int N>
struct PatchPattern {
  static constexpr int fours = 3 * N * N / 4;

  /// The places of four of the triangles' corners.
  struct alignas(8) Corners {
    int number;
    std::array<std::uint8_t, 4> places;
  };

  /// Row by row, as the result has them.
  std::array<PatchPoint, own_points(N)> points{};
  /// Strip by strip.
  std::array<Corners, fours> corners{};

  static constexpr PatchPattern make() {
    PatchPattern pattern;
    int count = 0;
    for (int j = 0; j <= N; ++j) {
      for (int i = 0; i + j <= N; ++i) pattern.points[count++] = PatchPoint::make(N, i, j);
    }

    count = 0;
    for (int j = 0; j < N; ++j) {
      for (int place = 0; place < 2 * (N - j) - 1; ++place) {
        const GridTriangle triangle{{place / 2, j}, place % 2 == 1};
        for (int corner = 0; corner < 3; ++corner, ++count) {
          pattern.corners[count / 4].number = count / 4;
          pattern.corners[count / 4].places[count % 4] = place_in_grid(N, triangle.corner(corner));
        }
      }
    }
    return pattern;
  }

  RILL_KERNEL static const PatchPattern& get() {
    // From a function, since nvcc leaves zeros on the GPU where a constructor should have run.
    static constexpr PatchPattern pattern = make();
    return pattern;
  }
};

}  // namespace rill::subdivision
