#pragma once

// A face's grid is cut into patches of at most 16 steps a side, which are numbered as the
// triangles of a coarser grid are.

#include <rill/kernels/subdivision/uniform/numbering.hpp>

namespace rill::subdivision {

constexpr int deepest_patch = 4;

/// A triangle within an input face's grid.
struct Patch {
  Cell origin{0, 0};
  int sign = 1;  ///< negative if it is turned by half a turn
  int level = 0;
  unsigned pinned = 0b111;  ///< its corners that are input vertices

  RILL_KERNEL bool is_pinned(int corner) const { return (pinned >> corner & 1) != 0; }
  RILL_KERNEL Cell in_face(Cell cell) const { return origin + sign * cell; }

  /// The one with that number among those of a face that is cut `depth` times, into patches of
  /// n steps a side. Its pinned corners are not set.
  RILL_KERNEL static Patch numbered(Id number, int depth, int n) {
    if (depth == 0) return {};
    const auto [cell, is_turned] = GridTriangle::numbered(number, 1U << depth);
    return {n * (is_turned ? cell + 1 : cell), is_turned ? -1 : 1, depth, 0};
  }

  /// Which of its quarters, whose sides have n steps, a smaller patch lies in.
  RILL_KERNEL int quarter_with(const Patch& part, int n) const {
    // This cell is inside the part, however small that is.
    const Cell inside = 3 * part.origin + part.sign;
    return quarter_at(3 * n, sign * (inside - 3 * origin));
  }

  /// The quarter's sides have n steps.
  RILL_KERNEL Patch quarter(int number, int n) const {
    return {in_face(in_whole(number, n, {0, 0})), number == middle_quarter ? -sign : sign,
            level + 1, pinned & 1U << number};
  }

  /// Of the patches that share a point of the rim, exactly one owns it. Upright ones cover all.
  template <int N>
  RILL_KERNEL bool owns(Cell cell, int face_steps) const {
    return sign > 0 && cell.y < N && (cell.x < N || origin.x + origin.y + N == face_steps);
  }
};

/// The order of the points and triangles of any patch with sides of N steps.
template <int N>
struct PatchPattern {
  static constexpr int rim_points = 3 * N;

  struct alignas(2) Point {
    std::uint8_t i, j;
  };
  /// Four of the triangles' corners, as numbers of points.
  struct alignas(4) Corners {
    std::array<std::uint8_t, 4> numbers;
  };

  /// Those round the rim, then the others row by row.
  std::array<Point, own_points(N)> points{};
  /// Strip by strip.
  std::array<Corners, 3 * N * N / 4> corners{};

  static constexpr PatchPattern make() {
    PatchPattern pattern;
    std::array<std::array<std::uint8_t, N + 1>, N + 1> numbers{};
    std::uint8_t point_count = 0;
    const auto add_point = [&](int i, int j) {
      numbers[j][i] = point_count;
      pattern.points[point_count++] = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(j)};
    };
    for (int step = 0; step < N; ++step) add_point(step, 0);
    for (int step = 0; step < N; ++step) add_point(N - step, step);
    for (int step = 0; step < N; ++step) add_point(0, N - step);
    for (int j = 1; j < N; ++j) {
      for (int i = 1; i + j < N; ++i) add_point(i, j);
    }

    int corner_count = 0;
    for (int j = 0; j < N; ++j) {
      for (int place = 0; place < 2 * (N - j) - 1; ++place) {
        const GridTriangle triangle{{place / 2, j}, place % 2 == 1};
        for (int corner = 0; corner < 3; ++corner) {
          const Cell cell = triangle.corner(corner);
          pattern.corners[corner_count / 4].numbers[corner_count % 4] = numbers[cell.y][cell.x];
          ++corner_count;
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

  RILL_KERNEL Cell cell(int number) const {
    const Point point = points[number];
    return {point.i, point.j};
  }
};

}  // namespace rill::subdivision
