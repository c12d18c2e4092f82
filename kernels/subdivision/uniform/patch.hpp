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

/// The order of the points and triangles of any patch with sides of N steps.
template <int N>
struct PatchPattern {
  static constexpr int rim_points = 3 * N;
  static constexpr int inner_points = own_points(N) - rim_points;
  static constexpr int fours = 3 * N * N / 4;

  struct alignas(4) Point {
    std::uint8_t i, j;
    std::uint16_t place;  ///< in the grid

    RILL_KERNEL Cell cell() const { return {i, j}; }
  };
  /// The places of four of the triangles' corners.
  struct alignas(4) Corners {
    std::array<std::uint8_t, 4> places;
  };

  /// Row by row, as the result has them.
  std::array<Point, own_points(N)> points{};
  /// The same with those on the rim first.
  std::array<Point, own_points(N)> rim_first{};
  /// Strip by strip.
  std::array<Corners, fours> corners{};

  static constexpr PatchPattern make() {
    PatchPattern pattern;
    int count = 0;
    int on_rim = 0;
    for (std::uint8_t j = 0; j <= N; ++j) {
      for (std::uint8_t i = 0; i + j <= N; ++i, ++count) {
        const Point point{i, j, static_cast<std::uint16_t>(place_in_grid(N, {i, j}))};
        const bool is_on_rim = i == 0 || j == 0 || i + j == N;
        pattern.points[count] = point;
        pattern.rim_first[is_on_rim ? on_rim++ : rim_points + count - on_rim] = point;
      }
    }

    count = 0;
    for (int j = 0; j < N; ++j) {
      for (int place = 0; place < 2 * (N - j) - 1; ++place) {
        const GridTriangle triangle{{place / 2, j}, place % 2 == 1};
        for (int corner = 0; corner < 3; ++corner, ++count) {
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
