#pragma once

#include <rill/kernels/colours.hpp>
#include <rill/kernels/plot/ink.hpp>
#include <rill/models/sheet.hpp>

#include <array>

namespace rill::viewer {

using plotting::Marker;
using rill::colour_of;

struct AxisOptions {
  std::string label = {};
  /// An end that is not given fits the data.
  std::optional<double> low = std::nullopt, high = std::nullopt;
  Meaning meaning = Meaning::number;
  std::vector<std::string> names = {};  ///< of 0, 1, 2 and so on, for Meaning::name
};

/// All text is drawn as it is.
struct ChartOptions {
  std::string title = {};
  AxisOptions x = {}, y = {};
  bool grid = true, legend = true;
};

struct SeriesStyle {
  std::string label = {};                       ///< without one, it is not in the legend
  std::optional<Colour> colour = std::nullopt;  ///< by default, the next of `series_colours`
  /// By default the points are joined if there are several and x is sorted, up or down.
  std::optional<bool> line = std::nullopt;
  Marker marker = Marker::none;  ///< with no line, none means circles
  /// In pixels, on a picture of up to 900 x 600. They grow with a larger one.
  float line_width = 2, marker_size = 7;
};

/// Tableau's ten, as in matplotlib.
inline constexpr std::array<std::pair<std::string_view, std::uint32_t>, 10> series_colours{
    {{"blue", 0x1f77b4},
     {"orange", 0xff7f0e},
     {"green", 0x2ca02c},
     {"red", 0xd62728},
     {"purple", 0x9467bd},
     {"brown", 0x8c564b},
     {"pink", 0xe377c2},
     {"grey", 0x7f7f7f},
     {"olive", 0xbcbd22},
     {"cyan", 0x17becf}}};

}  // namespace rill::viewer
