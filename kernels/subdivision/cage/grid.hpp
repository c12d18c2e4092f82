#pragma once

// A triangle that was subdivided uniformly is a regular grid. With an apron of one point all round,
// it holds everything that its next level depends on, except at irregular corners. For N = 2:
//
//     j = 3        . .               o  the triangle's own points; the corners 0, 1 and 2 are at
//     j = 2       . o .                 (i, j) = (0, 0), (N, 0) and (0, N)
//     j = 1      . o o .             .  the apron
//     j = 0     . o o o .
//     j = -1     . . . .             Side c runs from corner c to the next.

#include <rill/kernels/subdivision/cage/loop_rules.hpp>

namespace rill::subdivision {

using Cell = glm::ivec2;

RILL_KERNEL constexpr int next_corner(int corner) { return corner == 2 ? 0 : corner + 1; }
RILL_KERNEL constexpr int previous_corner(int corner) { return corner == 0 ? 2 : corner - 1; }

/// The points of a triangle with sides of n steps, without the apron.
RILL_KERNEL constexpr int own_points(int n) { return (n + 1) * (n + 2) / 2; }

/// The cell `a` steps from a corner towards the next corner, and `b` towards the previous one.
RILL_KERNEL Cell from_corner(int n, int corner, int a, int b) {
  if (corner == 0) return {a, b};
  return corner == 1 ? Cell(n - a - b, a) : Cell(b, n - a - b);
}

template <int N, class Point>
using GridCells = std::array<Point, own_points(N + 3) - 3>;

/// Where a cell lies among those of a grid with sides of n steps: row by row.
RILL_KERNEL constexpr int place_in_grid(int n, Cell cell) {
  const int row = cell.y + 1;
  return (row * (2 * n + 9 - row) >> 1) + cell.x - (row == 0 ? 0 : 1);
}

/// A view of points, which are `Stride` bytes apart, as a grid with sides of N steps.
template <int N, class Point, int Stride = sizeof(Point)>
class Grid {
 public:
  using Value = std::remove_const_t<Point>;

  RILL_KERNEL explicit Grid(Point* cells) : cells_(cells) {}

  RILL_KERNEL Point& operator[](Cell cell) const {
    using Byte = std::conditional_t<std::is_const_v<Point>, const std::byte, std::byte>;
    return *reinterpret_cast<Point*>(reinterpret_cast<Byte*>(cells_) +
                                     Stride * place_in_grid(N, cell));
  }

  RILL_KERNEL Point& operator()(int corner, int a, int b) const {
    return (*this)[from_corner(N, corner, a, b)];
  }

  /// An own point with its ring, which starts in the direction of the next corner.
  RILL_KERNEL Star<Value> star(int corner, int a, int b) const {
    const Grid& at = *this;
    return {at(corner, a, b),
            {at(corner, a + 1, b), at(corner, a, b + 1), at(corner, a - 1, b + 1),
             at(corner, a - 1, b), at(corner, a, b - 1), at(corner, a + 1, b - 1)}};
  }

  RILL_KERNEL Star<Value> star(Cell cell) const { return star(0, cell.x, cell.y); }

 private:
  Point* cells_;
};

/// Writes one own point's share of the next level: its child and half of its edges' points.
template <int N, class Point, int Stride>
RILL_KERNEL void refine_point(Grid<N, Point> coarse, Cell cell, Grid<2 * N, Point, Stride> fine,
                              bool with_apron = true) {
  const Star<Point> star = coarse.star(cell);
  const Cell child = 2 * cell;
  fine[child] = star.vertex_point();
  fine[child + Cell(1, 0)] = star.spoke_point(0);
  fine[child + Cell(-1, 1)] = star.spoke_point(2);
  fine[child + Cell(0, -1)] = star.spoke_point(4);
  if (!with_apron) return;
  // The other edges belong to their far ends, unless those are in the apron.
  if (cell.y == 0) fine[child + Cell(1, -1)] = star.spoke_point(5);
  if (cell.x + cell.y == N) fine[child + Cell(0, 1)] = star.spoke_point(1);
  if (cell.x == 0) fine[child + Cell(-1, 0)] = star.spoke_point(3);
}

/// The whole of the next level, as straight code, so that local grids stay in registers.
template <int N, class Point, int Stride>
RILL_KERNEL void refine_grid(Grid<N, Point> coarse, Grid<2 * N, Point, Stride> fine,
                             bool with_apron = true) {
  RILL_UNROLL
  for (int j = 0; j <= N; ++j) {
    RILL_UNROLL
    for (int i = 0; i <= N; ++i) {
      if (i + j <= N) refine_point(coarse, {i, j}, fine, with_apron);
    }
  }
}

/// The quarters of a triangle: 0 to 2 lie at those corners and keep them, and the middle one is
/// turned by half a turn.
constexpr int middle_quarter = 3;

/// Where a cell of a quarter, whose sides have n steps, lies in the whole.
RILL_KERNEL Cell in_whole(int quarter, int n, Cell cell) {
  if (quarter == middle_quarter) return Cell(n) - cell;
  return cell + Cell(quarter == 1 ? n : 0, quarter == 2 ? n : 0);
}

/// The inverse of `in_whole`.
RILL_KERNEL Cell in_quarter(int quarter, int n, Cell cell) {
  return quarter == middle_quarter ? Cell(n) - cell : cell - in_whole(quarter, n, {0, 0});
}

/// The quarter that a cell of the whole lies in. The middle one has the edges that they share.
RILL_KERNEL int quarter_at(int n, Cell cell) {
  if (cell.x + cell.y < n) return 0;
  if (cell.x > n) return 1;
  return cell.y > n ? 2 : middle_quarter;
}

/// Copies a quarter's net out of the whole.
template <class Point>
RILL_KERNEL void take_quarter(const GridCells<2, Point>& whole, int quarter,
                              GridCells<1, Point>& net) {
  const auto copy = [&](Cell cell) {
    // A constant with a byte for each quarter, which is quicker than working out the one.
    unsigned places = 0;
    RILL_UNROLL
    for (int each = 0; each <= middle_quarter; ++each) {
      places |= place_in_grid(2, in_whole(each, 1, cell)) << 8 * each;
    }
    net[place_in_grid(1, cell)] = whole[places >> 8 * quarter & 0xFF];
  };
  RILL_UNROLL
  for (int corner = 0; corner < 3; ++corner) {
    copy(from_corner(1, corner, 0, 0));
    copy(from_corner(1, corner, 1, -1));
    copy(from_corner(1, corner, 0, -1));
    copy(from_corner(1, corner, -1, 0));
  }
}

}  // namespace rill::subdivision
