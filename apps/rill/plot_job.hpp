#pragma once

// By its path, since the parser is also built without the viewer.
#include "../viewer/plot/options.hpp"

namespace rill::app {

struct PlotJob {
  std::filesystem::path input, output;  ///< with no input, the demo; with no output, a window
  glm::ivec2 size{1000, 800};
  CsvOptions csv;
  std::vector<std::string> columns;  ///< the names of the series to draw, or none for all
  viewer::ChartOptions chart;
  /// The series take these in turn, over and over.
  std::vector<bool> lines;
  std::vector<viewer::Marker> markers;
  std::vector<Colour> colours;
};

}  // namespace rill::app
