#include <rill/kernels/plot/reader.hpp>
#include <rill/kernels/plot/running.hpp>
#include <rill/streams/run.hpp>

namespace rill::plotting {
namespace {

constexpr int block_length = Series::block_length;

/// The extremes of several runs, side by side, so that the CPU takes them in SIMD registers.
template <class Real, int Ways>
struct Extremes {
  RILL_KERNEL Running<Real> get(int way) const { return {low[way], high[way], gaps[way]}; }

  RILL_KERNEL void put(int way, const Running<Real>& own) {
    low[way] = own.low;
    high[way] = own.high;
    gaps[way] = own.gaps;
  }

  std::array<Real, Ways> low, high, gaps;
};

template <class Real, int Ways>
RILL_KERNEL void join_ways(const Tile<32, Extremes<Real, Ways>>& tile, Summary& summary) {
  Extremes<Real, Ways>& all = tile.scratch();
  RILL_UNROLL
  for (int half = Ways / 2; half > 0; half /= 2) {
    tile.sync();
    for (const int way : tile.each(half)) {
      Running<Real> both = all.get(way);
      both.add(all.get(way + half));
      all.put(way, both);
    }
  }
  if (tile.leads()) summary = all.get(0).summary();
}

template <class Real>
RILL_KERNEL void summarise_block(Index block, Tile<32, Extremes<Real, 64>> tile, Table<Real> values,
                                 Summary& summary) {
  for (const int way : tile.each(64)) {
    Running<Real> own;
    RILL_UNROLL
    for (int at = 0; at < block_length; at += 64)
      own.add(values[block.x * block_length + at + way]);
    tile.scratch().put(way, own);
  }
  join_ways(tile, summary);
}

/// Takes the whole blocks of a run from their summaries, and its two ends from the values.
RILL_KERNEL void summarise_run(Index run, Tile<32, Extremes<double, 32>> tile, Reader values,
                               Table<Summary> blocks, Table<std::int64_t> starts,
                               Summary& summary) {
  const std::int64_t begin = starts[run.x];
  const std::int64_t end = starts[run.x + 1];
  const std::int64_t first_block = (begin + block_length - 1) / block_length;
  const std::int64_t head_end = std::min(end, first_block * block_length);
  const std::int64_t tail = std::max(head_end, end - end % block_length);
  for (const int way : tile.each(32)) {
    Running<double> own;
    for (std::int64_t at = begin + way; at < head_end; at += 32) own.add(values[at]);
    for (std::int64_t at = first_block + way; at < end / block_length; at += 32) {
      own.add({blocks[at].finite.low, blocks[at].finite.high, blocks[at].gaps});
    }
    for (std::int64_t at = tail + way; at < end; at += 32) own.add(values[at]);
    tile.scratch().put(way, own);
  }
  join_ways(tile, summary);
}

/// Marks the orders that a step rules out. A value that is not finite rules out both.
RILL_KERNEL void check_order(Index at, Reader x, Scatter<int> ruled_out) {
  const double step = x[at.x] - x[std::max<std::int64_t>(at.x - 1, 0)];
  const bool is_finite = std::isfinite(x[at.x]);
  if ((!is_finite || step < 0) && ruled_out.atomic_load(0) == 0) ruled_out.atomic_store(0, 1);
  if ((!is_finite || step > 0) && ruled_out.atomic_load(1) == 0) ruled_out.atomic_store(1, 1);
}

RILL_KERNEL void find_column(Index column, Reader x, std::int64_t size, bool falls, Axis axis,
                             int margin, std::int64_t& start) {
  const auto edge = static_cast<double>(column.x - margin);
  std::int64_t low = 0;
  for (std::int64_t high = size; low < high;) {
    const std::int64_t middle = low + (high - low) / 2;
    const double pixel = axis.pixel(x[middle]);
    if (falls ? pixel >= static_cast<double>(axis.pixels) - edge : pixel < edge) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  start = low;
}

/// Calls `body(view)` unless the numbers are a Spacing.
template <class Body>
void with_view(const Numbers& numbers, const Body& body) {
  if (const auto* floats = std::get_if<View<const float>>(&numbers)) body(*floats);
  if (const auto* doubles = std::get_if<View<const double>>(&numbers)) body(*doubles);
}

template <class Real>
Stream<Summary> summarise_blocks(const View<const Real>& values) {
  Stream<Summary> blocks(values.size() / block_length, values.context());
  run<summarise_block<Real>>(values, blocks);
  return blocks;
}

Stream<Summary> summarise_runs(const Numbers& values, const Stream<Summary>& blocks,
                               const Stream<std::int64_t>& starts) {
  Stream<Summary> summaries(starts.size() - 1, starts.context());
  run<summarise_run>(Reader(values), blocks, starts, summaries);
  return summaries;
}

Interval extent_of(const Stream<Summary>& summaries) {
  Interval extent;
  for (const Summary& each : to_vector(summaries)) extent = joined(extent, each.finite);
  return extent;
}

Interval extent_of(const Numbers& values, std::int64_t size, const Stream<Summary>& blocks) {
  std::vector<std::int64_t> starts;
  for (std::int64_t at = 0; at < size; at += std::int64_t{256} * block_length) starts.push_back(at);
  starts.push_back(size);
  return extent_of(summarise_runs(values, blocks, to_stream(starts, blocks.context())));
}

Order order_of(const Numbers& x, std::int64_t size, const Context& context) {
  if (const auto* spacing = std::get_if<Spacing>(&x)) {
    return spacing->step < 0 ? Order::falling : Order::rising;
  }
  Stream<int> ruled_out = to_stream(std::array{0, 0}, context);
  run<check_order>(over(size), Reader(x), ruled_out);
  const std::vector<int> found = to_vector(ruled_out);
  if (found[0] == 0) return Order::rising;
  return found[1] == 0 ? Order::falling : Order::mixed;
}

Stream<Summary> no_blocks(const Numbers& y) {
  std::optional<Context> context;
  with_view(y, [&](const auto& view) { context = view.context(); });
  if (!context) throw ArgumentError("plot: y must be a stream");
  return Stream<Summary>(0, *context);
}

}  // namespace

Series::Series(Numbers x, Numbers y) : x_(std::move(x)), y_(std::move(y)), blocks_(no_blocks(y_)) {
  with_view(y_, [&](const auto& view) {
    detail::require_dense("plot", view);
    size_ = view.size();
  });
  with_view(x_, [&](const auto& view) {
    detail::require_dense("plot", view);
    if (view.context() != context()) throw ArgumentError("plot: x and y are in different contexts");
    if (view.size() == size_) return;
    throw ArgumentError("plot: x has " + std::to_string(view.size()) + " values, but y has " +
                        std::to_string(size_));
  });
  if (std::holds_alternative<Spacing>(x_) && !std::isfinite(Reader(x_)[size_])) {
    throw ArgumentError("plot: the spacing gives an x that is not finite");
  }
  refresh();
}

void Series::refresh() {
  with_view(y_, [&](const auto& view) { blocks_ = summarise_blocks(view); });
  order_ = order_of(x_, size_, context());
}

Stream<std::int64_t> Series::cut(const Axis& axis, int margin) const {
  if (order_ == Order::mixed) throw ArgumentError("plot: only a sorted x can be cut into columns");
  Stream<std::int64_t> starts(axis.pixels + std::int64_t{2} * margin + 1, context());
  run<find_column>(Reader(x_), size_, order_ == Order::falling, axis, margin, starts);
  return starts;
}

Columns Series::reduce(const Axis& axis, int margin) const {
  Stream<std::int64_t> starts = cut(axis, margin);
  Stream<Summary> summaries = summarise_runs(y_, blocks_, starts);
  return {std::move(starts), std::move(summaries)};
}

Interval Series::x_extent() const {
  Interval extent;
  with_view(x_, [&](const auto& view) { extent = extent_of(x_, size_, summarise_blocks(view)); });
  if (std::holds_alternative<Spacing>(x_) && size_ > 0) {
    std::tie(extent.low, extent.high) = std::minmax({Reader(x_)[0], Reader(x_)[size_ - 1]});
  }
  return extent;
}

Interval Series::y_extent() const { return extent_of(y_, size_, blocks_); }

Interval Series::y_extent(const Interval& over) const {
  if (order_ == Order::mixed) return y_extent();
  return extent_of(reduce(Axis(over.low, over.high, 1000), 1).summaries);
}

}  // namespace rill::plotting
