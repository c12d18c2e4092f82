#pragma once

#include <rill/kernels/plot/axis.hpp>
#include <rill/viewer/plot/options.hpp>

namespace rill::viewer {

/// The pixels from `low` up to `high`, as columns and rows.
struct Area {
  glm::ivec2 low{}, high{};

  glm::ivec2 size() const { return high - low; }
};

struct LegendEntry {
  std::string label;
  plotting::Ink ink;
};

/// All of a chart but its series: the title, legend, axes and grid.
struct Page {
  Picture picture;
  Area area;  ///< for the series
};

/// How much larger text and lines are on a picture of that size.
float scale_for(glm::ivec2 size);

/// A picture that has no room for axes is all area.
Page draw_page(glm::ivec2 size, const ChartOptions& options, const plotting::Limits& limits,
               std::span<const LegendEntry> legend);

}  // namespace rill::viewer
