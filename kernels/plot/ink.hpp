#pragma once

#include <rill/models/picture.hpp>

namespace rill::plotting {

enum class Marker : std::uint8_t { none, circle, square, triangle, diamond, cross, plus };

/// How a series is drawn. Sizes are in pixels.
struct Ink {
  Colour colour{0, 0, 0, 255};
  float line_width = 2;  ///< 0 for no line
  Marker marker = Marker::none;
  float marker_size = 7;
};

}  // namespace rill::plotting
