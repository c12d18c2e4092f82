#pragma once

namespace rill {

struct HeightOptions {
  float scale = 1;
  /// Whether each grey first becomes min(white, gain (|Gx| + |Gy|)), by Sobel's filter. Beyond the
  /// picture's edge, the edge's pixels are repeated.
  bool sobel = false;
  float gain = 1;
  /// Whether to narrow the shorter side until the cells are square.
  bool keeps_aspect = false;

  bool operator==(const HeightOptions&) const = default;
};

}  // namespace rill
