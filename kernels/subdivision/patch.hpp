#pragma once

// Where the points and triangles of uniform subdivision go.

#include <rill/kernels/subdivision/cage.hpp>

namespace rill::subdivision {

/// A point of an input face's grid in the output, and whether that face is the one to write it.
struct Place {
  Id vertex;
  bool is_owned;
};

/// Numbers the points of one input face's grid.
class Numbering {
 public:
  template <class Real>
  RILL_KERNEL Numbering(const Cage<Real>& cage, Id face, int steps) : n_(steps) {
    const Triangle corners = cage.triangles[face];
    const auto first_on_edges = static_cast<Id>(cage.fans.size());
    const Id per_edge = n_ - 1;
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      const Id edge = cage.side_edges[3 * face + c];
      const Id first = first_on_edges + edge * per_edge;
      const bool rises = corners[c] < corners[next_corner(c)];
      sides_[c] = {corners[c], rises ? first - 1 : first + per_edge, rises ? 1 : -1,
                   cage.is_first_side[3 * face + c]};
    }
    first_inside_ =
        first_on_edges + cage.edge_count() * per_edge + face * (per_edge * (per_edge - 1) / 2);
  }

  RILL_KERNEL Place operator[](Cell cell) const {
    const int k = n_ - cell.x - cell.y;
    if (cell.y == 0 && k > 0) return sides_[0][cell.x];
    if (k == 0 && cell.x > 0) return sides_[1][cell.y];
    if (cell.x == 0) return sides_[2][k];
    return {inside(cell), true};
  }

  /// For a cell that is on none of the face's sides.
  RILL_KERNEL Id inside(Cell cell) const {
    const Id row = cell.y - 1;
    return first_inside_ + static_cast<Id>(std::uint64_t{row} * (2 * n_ - 3 - row) / 2) +
           (cell.x - 1);
  }

 private:
  struct Side {
    Id corner, base;
    int direction;
    bool is_owned;

    RILL_KERNEL Place operator[](int step) const {
      return step == 0 ? Place{corner, false} : Place{base + direction * step, is_owned};
    }
  };

  int n_;
  std::array<Side, 3> sides_{};
  Id first_inside_;
};

/// A triangle within an input face's grid.
struct Patch {
  Cell origin{0, 0};
  int sign = 1;  ///< negative if it is turned by half a turn
  int level = 0;
  unsigned pinned = 0b111;  ///< its corners that are input vertices

  RILL_KERNEL bool is_pinned(int corner) const { return (pinned >> corner & 1) != 0; }
  RILL_KERNEL Cell in_face(Cell cell) const { return origin + sign * cell; }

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
        const int i = place / 2;
        const int turned = place % 2;
        for (const std::uint8_t number :
             {numbers[j][i + turned], numbers[j + turned][i + 1], numbers[j + 1][i]}) {
          pattern.corners[corner_count / 4].numbers[corner_count % 4] = number;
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
