#pragma once

#include <rill/kernels/subdivision/cage/cage.hpp>

namespace rill::subdivision {

/// The net of a face, and then of one quarter after another. All three of the face's corners are
/// pinned: `read(corner, level)` gives that Pin.
template <class Point, class ReadPin>
class Descent {
 public:
  RILL_KERNEL Descent(const GridCells<1, Point>& start, const ReadPin& read)
      : cells(start), read_(read) {}

  RILL_KERNEL Grid<1, Point> net() { return Grid<1, Point>(cells.data()); }
  RILL_KERNEL bool is_regular() const { return pinned_ == 0; }

  /// Goes into the quarter that a cell lies in, of a grid with twice `half` steps a side, and
  /// returns that cell's place there.
  RILL_KERNEL Cell towards(Cell cell, int half) {
    const int quarter = quarter_at(half, cell);
    ++level_;
    auto halves = split_net<Point>(cells, [&](int corner, Grid<2, Point> fine) {
      if ((pinned_ >> corner & 1) != 0) read_(corner, level_).write(fine, corner);
    });
    pinned_ &= 1U << quarter;
    // Registers cannot be indexed, and a test for equality would be turned back into an index.
    RILL_UNROLL
    for (int each = 0; each <= middle_quarter; ++each) {
      if (each > quarter) break;
      take_quarter(halves, each, cells);
    }
    return in_quarter(quarter, half, cell);
  }

  GridCells<1, Point> cells;

 private:
  ReadPin read_;
  unsigned pinned_ = 0b111;
  int level_ = 0;
};

}  // namespace rill::subdivision
