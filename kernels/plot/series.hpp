#pragma once

#include <rill/kernels/plot/axis.hpp>
#include <rill/streams/stream.hpp>

#include <variant>

namespace rill::plotting {

/// The numbers start + i step, which take no memory.
struct Spacing {
  double start = 0, step = 1;
};

/// A stream or a view converts to this, which shares its memory and keeps it alive.
using Numbers = std::variant<Spacing, View<const float>, View<const double>>;

/// What a run of numbers holds.
struct Summary {
  Interval finite;
  double gaps = 0;  ///< zero if all are finite, and otherwise NaN

  RILL_KERNEL bool has_gaps() const { return gaps != 0; }
};

/// A series cut at the edges of pixel columns, in the order of its points.
struct Columns {
  Stream<std::int64_t> starts;  ///< each column's first point, and then the end of the last
  Stream<Summary> summaries;    ///< of y
};

/// How x goes from each point to the next. It may also stay the same.
enum class Order : std::uint8_t { rising, falling, mixed };

/// Points, with a summary of each block of y. So only making or refreshing a series reads all of
/// it; after that, `reduce` reads the summaries and the blocks that a column's edge cuts.
class Series {
 public:
  static constexpr int block_length = 1024;

  /// `y` must be a stream, and `x` a Spacing or a stream of its size and context, with no gaps
  /// between their rows. Throws ArgumentError. It waits for the device if `x` is a stream.
  Series(Numbers x, Numbers y);

  /// Call it after the streams' values have changed.
  void refresh();

  const Context& context() const { return blocks_.context(); }
  std::int64_t size() const { return size_; }
  Order order() const { return order_; }
  const Numbers& x() const { return x_; }
  const Numbers& y() const { return y_; }
  const Stream<Summary>& blocks() const { return blocks_; }

  /// Cuts the points at each pixel of the axis and of `margin` more on either side. Throws
  /// ArgumentError if the order is mixed.
  Stream<std::int64_t> cut(const Axis& axis, int margin = 0) const;
  /// The same, with each column's lowest and highest y. It does not wait.
  Columns reduce(const Axis& axis, int margin = 0) const;

  /// Of the finite values. These wait.
  Interval x_extent() const;
  Interval y_extent() const;
  /// Of the points over an interval of x, to a thousandth of it; in mixed order, of all.
  Interval y_extent(const Interval& over) const;

 private:
  Numbers x_, y_;
  std::int64_t size_ = 0;
  Order order_ = Order::rising;
  Stream<Summary> blocks_;
};

}  // namespace rill::plotting
