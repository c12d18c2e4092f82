// Points that follow each other within a pixel column are drawn as the first, the lowest, the
// highest and the last of them: M4, of Jugel, Jerzak, Hackenbroich and Markl (2014).

#include <rill/kernels/plot/running.hpp>
#include <rill/kernels/plot/stroke.hpp>
#include <rill/streams/run.hpp>

namespace rill::plotting {
namespace {

/// Whether y passes through infinity just before a point. At a simple pole 1 / y crosses zero in a
/// straight line. Over six points, steps and saw teeth never look so, and noise hardly ever.
RILL_KERNEL bool follows_pole(const Projection& points, std::int64_t at) {
  const Reader& y = points.y;
  if (at < 3 || at + 3 > points.size || (y[at - 1] < 0) == (y[at] < 0)) return false;
  if (std::abs(y[at - 2]) >= std::abs(y[at - 1]) || std::abs(y[at + 1]) >= std::abs(y[at])) {
    return false;
  }
  const auto slope = [&](std::int64_t to) {
    return (1 / y[to] - 1 / y[to - 1]) / (points.x[to] - points.x[to - 1]);
  };
  const double crossing = slope(at);
  bool is_straight = true;
  for (std::int64_t to = at - 2; is_straight && to <= at + 2; ++to) {
    is_straight = std::abs(slope(to) / crossing - 1) < 0.3;
  }
  return is_straight;
}

/// Points of one column, with line at every height from the top one to the bottom one.
struct Bar {
  glm::dvec2 first, top, bottom, last;

  RILL_KERNEL bool shares_column(glm::dvec2 point) const {
    return std::floor(point.x) == std::floor(first.x);
  }

  /// To half a pixel, since the line's round ends would close so small a break.
  RILL_KERNEL bool spans(const Interval& rows) const {
    return top.y - 0.5 <= rows.low && rows.high <= bottom.y + 0.5;
  }

  RILL_KERNEL void add(glm::dvec2 point) {
    if (point.y < top.y) top = point;
    if (point.y > bottom.y) bottom = point;
    last = point;
  }
};

/// Follows the points of a series. Every lane of its tile takes the same path.
class Pen {
 public:
  RILL_KERNEL Pen(const Projection& points, float radius) : points_(points), radius_(radius) {}

  /// Draws through a run. After each point, `skip(at)` says which is the next.
  template <class AnyTile, class Skip>
  RILL_KERNEL void trace(const AnyTile& tile, const Scatter<std::uint32_t>& layer, Run run,
                         const Skip& skip) {
    for (std::int64_t at = run.begin; at <= run.end; at = skip(at)) {
      glm::dvec2 point(0);
      const bool is_finite = at < run.end && points_.locate(at, point);
      const bool is_joined = is_down_ && is_finite && !follows_pole(points_, at);
      is_down_ = is_finite;
      if (is_finite && has_bar_ && bar_.shares_column(point) &&
          (is_joined || bar_.spans({point.y, point.y}))) {
        bar_.add(point);
      } else if (is_finite || at == run.end) {
        if (has_bar_) draw_bar(tile, layer, is_joined ? point : bar_.last);
        bar_ = {point, point, point, point};
        has_bar_ = true;
      }
    }
  }

  /// Tries to take a run within one column from its summary, once the first point is traced.
  /// If it can, the run's last point is the next.
  RILL_KERNEL bool leaps(Run run, const Summary& summary) {
    const Interval rows = rows_of(summary);
    const bool may_hide_pole = summary.finite.low < 0 && summary.finite.high > 0 &&
                               (rows.low < 0 || rows.high > points_.corner().y);
    if (summary.has_gaps() || may_hide_pole) return passes_over(run, summary);
    // An extreme at either end has its true place, which keeps a smooth curve smooth.
    glm::dvec2 last(0);
    points_.locate(run.end - 1, last);
    const double middle = (bar_.last.x + last.x) / 2;
    bar_.add(last);
    bar_.add({middle, rows.low});
    bar_.add({middle, rows.high});
    bar_.last = last;
    return true;
  }

  /// The same for a run that is out of view or that the bar spans, whatever breaks it has.
  RILL_KERNEL bool passes_over(Run run, const Summary& summary) {
    const Interval rows = rows_of(summary);
    const Interval seen{std::max(rows.low, -1.0 - radius_),
                        std::min(rows.high, points_.corner().y + 1 + radius_)};
    if (!seen.empty()) {
      if (!has_bar_ || !bar_.spans(seen)) return false;
      const double x = points_.across.pixel(points_.x[run.end - 1]);
      if (!bar_.shares_column({x, 0})) return false;
      bar_.add({x, seen.low});
      bar_.add({x, seen.high});
    }
    is_down_ = false;
    return true;
  }

 private:
  RILL_KERNEL Interval rows_of(const Summary& summary) const {
    return {points_.down.pixel(summary.finite.high), points_.down.pixel(summary.finite.low)};
  }

  template <class AnyTile>
  RILL_KERNEL void draw_bar(const AnyTile& tile, const Scatter<std::uint32_t>& layer,
                            glm::dvec2 next) const {
    const bool is_top_first = bar_.top.x == bar_.bottom.x
                                  ? bar_.first.y < bar_.last.y
                                  : (bar_.top.x < bar_.bottom.x) == (bar_.first.x < bar_.last.x);
    const std::array<glm::dvec2, 5> path{bar_.first, is_top_first ? bar_.top : bar_.bottom,
                                         is_top_first ? bar_.bottom : bar_.top, bar_.last, next};
    for (int at = 0; at < 4; ++at) {
      // The last is drawn even with no length, so that a point between two gaps shows.
      if (at < 3 && path[at] == path[at + 1]) continue;
      stroke(tile, layer, points_.corner(), radius_, path[at], path[at + 1]);
    }
  }

  const Projection& points_;
  float radius_;
  Bar bar_{glm::dvec2(0), glm::dvec2(0), glm::dvec2(0), glm::dvec2(0)};
  bool has_bar_ = false;
  bool is_down_ = false;
};

/// Draws a column and the segment that leads into it; the last column also the one that leaves.
/// A column that may have a break is taken block by block, such a block in short
/// stretches, and only such a stretch point by point.
RILL_KERNEL void draw_column(Index column, Tile<32> tile, const Summary& summary,
                             const Projection& points, float radius, Table<std::int64_t> starts,
                             Table<Summary> blocks, Scatter<std::uint32_t> layer) {
  constexpr int block = Series::block_length;
  constexpr int stretch = 16;
  const Run own{starts[column.x], starts[column.x + 1]};
  const bool is_last = column.x + 2 == starts.size();
  if (own.begin == own.end && !is_last) return;

  Pen pen(points, radius);
  const auto skip = [&](std::int64_t at) {
    if (at < own.begin || own.end - at <= stretch) return at + 1;
    if (at == own.begin ? pen.leaps(own, summary) : pen.passes_over(own, summary)) {
      return own.end - 1;
    }
    const bool starts_block = at % block == 0 && at + block <= own.end;
    if (starts_block && pen.leaps({at, at + block}, blocks[at / block])) return at + block - 1;
    if (at % stretch != 0) return at + 1;
    Running<double> ahead;
    RILL_UNROLL
    for (int step = 0; step <= stretch; ++step) ahead.add(points.y[at + step]);
    return pen.leaps({at, at + stretch + 1}, ahead.summary()) ? at + stretch : at + 1;
  };
  const std::int64_t end = std::min(own.end + (is_last ? 1 : 0), points.size);
  pen.trace(tile, layer, {std::max<std::int64_t>(own.begin - 1, 0), end}, skip);
}

/// For x in no order. Each piece starts at the last point of the one before.
RILL_KERNEL void draw_piece(Index piece, Tile<1> tile, const Projection& points, float radius,
                            std::int64_t length, Scatter<std::uint32_t> layer) {
  const Run own{piece.x * length, std::min(points.size, (piece.x + 1) * length + 1)};
  Pen(points, radius).trace(tile, layer, own, [](std::int64_t at) { return at + 1; });
}

}  // namespace

void draw_line(const Series& series, const Projection& points, float width, Layer& layer) {
  if (series.order() == Order::mixed) {
    const std::int64_t length = std::clamp<std::int64_t>(series.size() >> 16, 1, 256);
    run<draw_piece>(over((series.size() + length - 1) / length), points, width / 2, length, layer);
    return;
  }
  const Columns columns = series.reduce(points.across, static_cast<int>(width / 2) + 2);
  run<draw_column>(columns.summaries, points, width / 2, columns.starts, series.blocks(), layer);
}

}  // namespace rill::plotting
