#pragma once

#include <rill/kernels/plot/series.hpp>
#include <rill/viewer/plot/page.hpp>

namespace rill::viewer {

using plotting::Numbers;
using plotting::Spacing;

/// Series on common axes. Kernels draw them where their streams are, so a chart needs no OpenGL.
class Chart {
 public:
  struct Entry {
    plotting::Series series;
    SeriesStyle style;
    bool visible = true;
  };

  explicit Chart(ChartOptions chosen = {}) : options(std::move(chosen)) {}

  /// Takes streams of floats or doubles, without a copy. All must be in one context. Throws
  /// ArgumentError.
  Chart& add(Numbers x, Numbers y, SeriesStyle style = {});
  /// With x = 0, 1, 2 and so on.
  Chart& add(Numbers y, SeriesStyle style = {});

  /// Call it after the streams' values have changed. The limits stay.
  void refresh();

  /// That of the series or, with none, the current one.
  Context context() const;

  /// What is in view: at first, the options' limits. Throws ArgumentError if those are empty, or
  /// too narrow for doubles.
  const plotting::Limits& limits();
  /// Returns whether it took them, as it does if they are finite and wide enough.
  bool set_limits(const plotting::Limits& limits);
  /// Back to the options' limits.
  void reset() { limits_.reset(); }
  /// To all the visible series, whatever the options say.
  void fit();
  /// To their points in the present range of x.
  void fit_y();

  /// Fills a picture in the chart's context, top row first. Returns where the series are in it.
  Area draw(const View<Colour>& picture);
  /// Throws SizeError if it does not fit in memory.
  Picture picture(glm::ivec2 size);

  ChartOptions options;
  std::vector<Entry> entries;

 private:
  plotting::Limits fitted(const AxisOptions& x, const AxisOptions& y) const;

  std::optional<plotting::Limits> limits_;
};

}  // namespace rill::viewer
