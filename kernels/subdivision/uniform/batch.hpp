#pragma once

// The points of a batch of patches. Each coordinate of each patch has a column of a tile's scratch,
// and is refined by a lane of its own in registers, so that no lane idles or works out an address.

#include <rill/kernels/subdivision/cage/descent.hpp>
#include <rill/kernels/subdivision/uniform/patch.hpp>

namespace rill::subdivision {

template <int N, class Real>
class Batch {
 public:
  static constexpr int columns = 128 / sizeof(Real);
  static constexpr int patches = columns / 3;
  /// How many times a patch is split.
  static constexpr int levels = std::countr_zero(unsigned{N});

  using Point = FastVec3<Real>;

  /// First a patch's net and pins are set. The columns are then refined, and its grid can be read.
  RILL_KERNEL void set_net(int patch, const GridCells<1, Point>& net) {
    RILL_UNROLL
    for (int cell = 0; cell < net_rows; ++cell) set(cell, patch, net[cell]);
  }

  RILL_KERNEL void set_pinned(int patch, int corner, bool is_pinned) {
    const Real flag = is_pinned ? 1 : 0;
    set(net_rows + corner, patch, Point(flag, flag, flag));
  }

  /// For a level from 1 to `levels`.
  RILL_KERNEL void set_pin(int patch, int corner, int level, const Pin<Point>& pin) {
    set(pin_row(corner, level), patch, pin.centre);
    set(pin_row(corner, level) + 1, patch, pin.next_flank);
    set(pin_row(corner, level) + 2, patch, pin.previous_flank);
  }

  /// Takes a Pack's worth of columns. Without `with_apron`, the grids lack their aprons and their
  /// pinned corners, and the last level's pins are not used.
  RILL_KERNEL void refine(int first_column, bool with_apron) {
    Inputs inputs;
    RILL_UNROLL
    for (int row = 0; row < input_rows; row += 3) {
      RILL_UNROLL
      for (int at = row; at < row + 3; ++at) inputs[at] = Numbers::at(rows_[at][first_column]);
    }
    refine_from(Grid<1, Numbers>(inputs.data()), inputs,
                Grid<N, Numbers, stride>(&Numbers::at(rows_[0][first_column])), with_apron);
  }

  RILL_KERNEL Real at(int patch, int axis, int place) const {
    return rows_[place][3 * patch + axis];
  }

  /// With one coordinate, or as points.
  template <class Value>
  RILL_KERNEL auto grid(int patch, int axis = 0) const {
    return Grid<N, const Value, stride>(
        reinterpret_cast<const Value*>(&rows_[0][3 * patch + axis]));
  }

 private:
  using Numbers = Pack<Real>;
  /// The padding puts a patch's points in consecutive banks of a GPU's shared memory.
  using Row = std::array<Real, columns + 3>;
  static constexpr int stride = sizeof(Row);
  static constexpr int net_rows = std::tuple_size_v<GridCells<1, Real>>;
  static constexpr int input_rows = net_rows + 3 + 9 * levels;
  using Inputs = std::array<Numbers, input_rows>;

  RILL_KERNEL static int pin_row(int corner, int level) {
    return net_rows + 3 + 9 * (level - 1) + 3 * corner;
  }

  RILL_KERNEL void set(int row, int patch, const Point& point) {
    RILL_UNROLL
    for (int axis = 0; axis < 3; ++axis) rows_[row][3 * patch + axis] = point[axis];
  }

  template <int Steps>
  RILL_KERNEL static void refine_from(Grid<Steps, Numbers> coarse, const Inputs& inputs,
                                      Grid<N, Numbers, stride> last, bool with_apron) {
    if constexpr (2 * Steps == N) {
      refine_grid(coarse, last, with_apron);
      if (with_apron) pin(last, inputs);
    } else {
      GridCells<2 * Steps, Numbers> cells;
      const Grid<2 * Steps, Numbers> fine(cells.data());
      refine_grid(coarse, fine);
      pin(fine, inputs);
      refine_from(fine, inputs, last, with_apron);
    }
  }

  template <int Steps, int Stride>
  RILL_KERNEL static void pin(Grid<Steps, Numbers, Stride> grid, const Inputs& inputs) {
    constexpr int level = std::countr_zero(unsigned{Steps});
    RILL_UNROLL
    for (int corner = 0; corner < 3; ++corner) {
      // Smaller patches are whole faces.
      const auto point = [&](int number, const Numbers& regular) {
        const Numbers& pinned = inputs[pin_row(corner, level) + number];
        return levels < deepest_patch ? pinned : choose(inputs[net_rows + corner], pinned, regular);
      };
      Pin<Numbers>{point(0, grid(corner, 0, 0)), point(1, grid(corner, 1, -1)),
                   point(2, grid(corner, -1, 1))}
          .write(grid, corner);
    }
  }

  std::array<Row, std::max<int>(input_rows, std::tuple_size_v<GridCells<N, Real>>)> rows_;
};

}  // namespace rill::subdivision
