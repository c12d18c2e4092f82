#include <rill/viewer/plot/plot.hpp>

namespace rill::viewer {

void plot(Chart& chart, const ViewerOptions& where) {
  if (!where.output.empty()) {
    write_picture(where.output, chart.picture(where.size));
    return;
  }
  const ScopedContext scope(chart.context());
  Viewer viewer(where);
  ChartView view(viewer, chart);
  viewer.show([&](Frame& frame) { view.update(frame.mouse); });
}

void plot(const Numbers& y, const ViewerOptions& where) { plot(Spacing{}, y, where); }

void plot(const Numbers& x, const Numbers& y, const ViewerOptions& where) {
  Chart chart;
  plot(chart.add(x, y), where);
}

}  // namespace rill::viewer
