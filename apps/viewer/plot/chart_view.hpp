#pragma once

#include <rill/viewer/plot/chart.hpp>
#include <rill/viewer/viewer.hpp>

namespace rill::viewer {

/// A chart that fills a viewer, with its keys, panning and zooming. Kernels draw it straight into a
/// GL buffer. The viewer must be made in the chart's context, and both must outlive this.
class ChartView {
 public:
  ChartView(Viewer& viewer, Chart& chart);

  /// Call it in each frame. It draws the chart only if the user or `changed` asked for that.
  void update(const Mouse& mouse = {});
  /// Says that the chart's values, series or options have changed.
  void changed() {
    chart_->refresh();
    is_stale_ = true;
  }

 private:
  void add_keys();
  /// Stretches the picture by `factors` about a pixel, and then moves it by `shift`.
  void move(glm::dvec2 about, glm::dvec2 factors, glm::dvec2 shift);
  void follow(const Mouse& mouse);

  Viewer* viewer_;
  Chart* chart_;
  Drawable image_;
  Area area_;
  bool is_stale_ = true;
};

}  // namespace rill::viewer
