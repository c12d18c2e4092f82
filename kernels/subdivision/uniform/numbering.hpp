#pragma once

// With n = 2^levels steps a side, the result's vertices are the cage's, then those of each face.
// A face has the points inside it and those on the edges whose first side is its own, row by row.
// Its triangles go strip by strip. So any run of rows makes a run of vertices and of triangles.

#include <rill/kernels/subdivision/cage/edges.hpp>
#include <rill/kernels/subdivision/cage/grid.hpp>

namespace rill::subdivision {

/// A point of a face's grid in the result, and whether that face is the one to write it.
struct Place {
  Id vertex;
  bool is_owned;
};

/// Numbers the points that one face has.
class Rows {
 public:
  Rows() = default;

  /// `owned` has a bit for each side that is the first of its edge.
  RILL_KERNEL Rows(Id first, unsigned owned, Id steps)
      : first_(first),
        slope_(steps - 1 + (owned >> 1 & 1) + (owned >> 2)),
        base_(first + (owned & 1) * (steps - 1) - slope_),
        shift_((owned >> 2) - 1) {}

  /// The first of a row's points, or of those after it.
  RILL_KERNEL Id start(int row) const { return row == 0 ? first_ : above_first(row); }

  /// For a cell that is not in row 0.
  RILL_KERNEL Id inside(Cell cell) const { return above_first(cell.y) + shift_ + cell.x; }

  RILL_KERNEL Id operator[](Cell cell) const {
    return cell.y == 0 ? first_ + cell.x - 1 : inside(cell);
  }

 private:
  RILL_KERNEL Id above_first(Id row) const { return base_ + row * slope_ - row * (row - 1) / 2; }

  Id first_, slope_, base_, shift_;
};

/// Numbers the points along one side of a face. They lie in a row of their owner, or one in each.
struct alignas(16) Side {
  Id corner, base, slope;
  bool crosses_rows, is_owned;

  RILL_KERNEL Place operator[](Id step) const {
    if (step == 0) return {corner, false};
    return {base + step * slope - (crosses_rows ? step * (step - 1) / 2 : 0), is_owned};
  }
};

/// Which side a cell on a face's rim belongs to, and how far along it is.
struct RimCell {
  int side, step;

  /// For a cell inside, `side` is 3.
  RILL_KERNEL RimCell(Cell cell, int steps) {
    const int rest = steps - cell.x - cell.y;
    if (cell.y == 0 && rest > 0) {
      side = 0, step = cell.x;
    } else if (rest == 0 && cell.x > 0) {
      side = 1, step = cell.y;
    } else {
      side = cell.x == 0 ? 2 : 3, step = rest;
    }
  }

  RILL_KERNEL bool is_inside() const { return side == 3; }
};

struct Numbering {
  Table<Triangle> triangles;
  Table<Id> first_sides;
  Table<Id> edges_before;  ///< how many the faces before each one own
  Id cage_vertices;
  int levels;

  RILL_KERNEL int steps() const { return 1 << levels; }

  RILL_KERNEL static unsigned owned_sides(const Table<Id>& first_sides, Id face) {
    const Id side = 3 * face;
    return (first_sides[side] == side ? 1 : 0) | (first_sides[side + 1] == side + 1 ? 2 : 0) |
           (first_sides[side + 2] == side + 2 ? 4 : 0);
  }

  RILL_KERNEL Rows rows(Id face) const {
    const Id per_edge = steps() - 1;
    return {cage_vertices + edges_before[face] * per_edge + face * (per_edge * (per_edge - 1) / 2),
            owned_sides(first_sides, face), static_cast<Id>(steps())};
  }

  RILL_KERNEL Side side(Id number) const {
    const Id first = first_sides[number];
    const Id corner = vertex_at(triangles, number);
    const bool runs_back = corner != vertex_at(triangles, first);
    const Rows owner = rows(first / 3);
    const auto along = static_cast<int>(first % 3);
    const auto at = [&](int step) {
      return owner[from_corner(steps(), along, runs_back ? steps() - step : step, 0)];
    };
    const Id slope = at(2) - at(1) + (along == 0 ? 0 : 1);
    return {corner, at(1) - slope, slope, along != 0, first == number};
  }
};

/// One of the triangles that a grid's cells make.
struct GridTriangle {
  Cell cell;
  bool is_turned;

  /// The one with that number in a grid of n steps a side. Strip j has 2(n - j) - 1 of them.
  RILL_KERNEL static GridTriangle numbered(Id number, Id n) {
    const auto above = static_cast<Id>(std::sqrt(static_cast<double>(n * n - 1 - number)));
    const Id row = n - 1 - above;
    const Id place = number - row * (2 * n - row);
    return {Cell(place / 2, row), place % 2 == 1};
  }

  RILL_KERNEL constexpr Cell corner(int number) const {
    const int turned = is_turned ? 1 : 0;
    if (number == 0) return {cell.x + turned, cell.y};
    return number == 1 ? Cell(cell.x + 1, cell.y + turned) : Cell(cell.x, cell.y + 1);
  }
};

}  // namespace rill::subdivision
