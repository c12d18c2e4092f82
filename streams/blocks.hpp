#pragma once

#include <rill/streams/shape.hpp>

namespace rill::detail {

/// A source cut into equal blocks, each of which is folded in row-major order. A long block is
/// folded in parts, whose results are stored side by side and then folded in turn.
struct Blocks {
  Shape source;
  Shape grid;  ///< how many blocks there are along each axis
  Shape block;
  std::int64_t part_length = 0;

  /// Throws ArgumentError unless each extent of the grid divides the source's.
  static Blocks cut(std::string_view operation, const Shape& source, const Shape& grid);

  /// Runs that follow each other in a flat source.
  static Blocks runs(std::int64_t count, std::int64_t length) {
    return {count * length, count, length};
  }

  bool are_runs() const { return Strides::dense(source).are_dense(block); }

  RILL_KERNEL std::int64_t parts() const { return (block.size() + part_length - 1) / part_length; }

  /// In the source, from the block's index in the grid and an index in the block.
  RILL_KERNEL Index index(const Index& outer, const Index& inner) const {
    Index at{outer.w * block.w + inner.w, outer.z * block.z + inner.z, outer.y * block.y + inner.y,
             outer.x * block.x + inner.x, 0};
    at.linear = source.linear(at);
    return at;
  }
};

}  // namespace rill::detail
