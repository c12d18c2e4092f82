#pragma once

// The points of a batch of patches. Each coordinate of each patch has a column of a tile's scratch,
// and is refined by a lane of its own in registers, so that no lane idles or works out an address.

#include <rill/kernels/subdivision/cage/descent.hpp>
#include <rill/kernels/subdivision/uniform/patch.hpp>

#include <cstring>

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

  RILL_KERNEL GridCells<1, Point> net(int patch) const {
    GridCells<1, Point> points;
    RILL_UNROLL
    for (int cell = 0; cell < net_rows; ++cell) {
      points[cell] = Point(at(patch, 0, cell), at(patch, 1, cell), at(patch, 2, cell));
    }
    return points;
  }

  /// Sets a third of the net to that of the patch's face.
  RILL_KERNEL void start_net(int patch, int corner, const Pin<Point>& pin) {
    const Grid<1, Vec3<Real>, stride> net(reinterpret_cast<Vec3<Real>*>(&numbers_[3 * patch]));
    Pin<Vec3<Real>>{packed(pin.centre), packed(pin.next_flank), packed(pin.previous_flank)}.start(
        net, corner);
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
      for (int at = row; at < row + 3; ++at)
        inputs[at] = Numbers::at(numbers_[at * row_size + first_column]);
    }
    refine_from(Grid<1, Numbers>(inputs.data()), inputs,
                Grid<N, Numbers, stride>(&Numbers::at(numbers_[first_column])), with_apron);
  }

  RILL_KERNEL Real at(int patch, int axis, int place) const {
    return numbers_[place * row_size + 3 * patch + axis];
  }

  /// With one coordinate, or as points.
  template <class Value>
  RILL_KERNEL auto grid(int patch, int axis = 0) const {
    return Grid<N, const Value, stride>(
        reinterpret_cast<const Value*>(&numbers_[3 * patch + axis]));
  }

  /// Until they are refined, the rows past the inputs can hold the numbers of the grids' vertices.
  RILL_KERNEL void set_vertex(int patch, int place, Id vertex) {
    memcpy(&numbers_[input_rows * row_size + patch * cells + place], &vertex, sizeof(Id));
  }

  RILL_KERNEL Id vertex(int patch, int place) const {
    Id vertex = 0;
    memcpy(&vertex, &numbers_[input_rows * row_size + patch * cells + place], sizeof(Id));
    return vertex;
  }

 private:
  using Numbers = Pack<Real>;
  /// The padding puts a patch's points in consecutive banks of a GPU's shared memory.
  static constexpr int row_size = columns + 3;
  static constexpr int stride = row_size * sizeof(Real);
  static constexpr int cells = std::tuple_size_v<GridCells<N, Real>>;
  static constexpr int net_rows = std::tuple_size_v<GridCells<1, Real>>;
  static constexpr int input_rows = net_rows + 3 + 9 * levels;
  using Inputs = std::array<Numbers, input_rows>;

  RILL_KERNEL static int pin_row(int corner, int level) {
    return net_rows + 3 + 9 * (level - 1) + 3 * corner;
  }

  RILL_KERNEL void set(int row, int patch, const Point& point) {
    RILL_UNROLL
    for (int axis = 0; axis < 3; ++axis) numbers_[row * row_size + 3 * patch + axis] = point[axis];
  }

  template <int Steps>
  RILL_KERNEL static void refine_from(Grid<Steps, Numbers> coarse, const Inputs& inputs,
                                      Grid<N, Numbers, stride> last, bool with_apron) {
    if constexpr (2 * Steps == N) {
      refine_grid(coarse, last, with_apron);
      if (with_apron) pin(last, inputs);
    } else {
      GridCells<2 * Steps, Numbers> points;
      const Grid<2 * Steps, Numbers> fine(points.data());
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

  std::array<Real, std::max(cells* row_size, input_rows* row_size + patches * cells)> numbers_;
};

}  // namespace rill::subdivision
