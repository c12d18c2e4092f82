#pragma once

// Which places in a picture a launch samples.

#include <rill/kernels/fractal/group.hpp>
#include <rill/runtime/vector.hpp>
#include <rill/streams/divisor.hpp>
#include <rill/streams/gather.hpp>

namespace rill::fractal {

/// The column and the row of a place in row-major order.
RILL_KERNEL glm::ivec2 cell_at(unsigned place, const Divisor& columns) {
  return {place % columns, place / columns};
}

/// The centres of a band's pixels, in blocks that each fill a group.
struct Centres {
  int columns = 0, rows = 0;
  Divisor blocks_across{1};
  /// Invocation i takes block (first + i) stride, modulo the number of blocks.
  unsigned first = 0, stride = 1, blocks = 0;

  RILL_KERNEL Each<Spot> of(const Group& group, unsigned invocation, float top) const {
    const unsigned block =
        stride > 1 ? std::uint64_t{first + invocation} * stride % blocks : first + invocation;
    const glm::ivec2 corner = cell_at(block, blocks_across) * glm::ivec2(group_columns, group_rows);
    return {group, [&](unsigned lane) {
              const int column = corner.x + static_cast<int>(lane % group_columns);
              const int row = corner.y + static_cast<int>(lane / group_columns);
              return Spot{static_cast<float>(column), top - static_cast<float>(row),
                          choose(both(column < columns, row < rows), row * columns + column, -1)};
            }};
  }
};

/// Further samples of some pixels. Their offsets are Roberts's sequence R2, whose every start
/// covers a pixel evenly.
struct Resamples {
  Table<int> pixels{nullptr, 0};
  Divisor columns{1}, each{1};
  unsigned first = 0, last_slot = 0;

  RILL_KERNEL Each<Spot> of(const Group& group, unsigned invocation, float top) const {
    return {group, [&](unsigned lane) {
              const unsigned slot = invocation * group_size + lane;
              const glm::ivec2 entry = cell_at(std::min(slot, last_slot), each);
              const glm::vec2 pixel = cell_at(pixels[entry.y], columns);
              const auto offset = [&](unsigned step) {
                return static_cast<float>(static_cast<int>((first + entry.x) * step)) * 0x1p-32f;
              };
              return Spot{pixel.x + offset(0xC13FA9A9), top - pixel.y + offset(0x91E10DA6),
                          slot <= last_slot ? static_cast<int>(slot) : -1};
            }};
  }
};

/// One or the other, so that each way of iterating is compiled once.
struct Spots {
  float top;  ///< the `up` of the band's first row
  Centres centres = {};
  Resamples resamples = {};

  RILL_KERNEL Each<Spot> of(const Group& group, unsigned invocation) const {
    return centres.blocks > 0 ? centres.of(group, invocation, top)
                              : resamples.of(group, invocation, top);
  }
};

}  // namespace rill::fractal
