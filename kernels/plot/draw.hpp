#pragma once

#include <rill/kernels/plot/ink.hpp>
#include <rill/kernels/plot/series.hpp>

namespace rill::plotting {

/// With more points than this in view, a line loses its markers and a scatter shows its density.
inline constexpr std::int64_t most_markers = 20'000;

/// Draws a series over what a picture holds, with smooth edges and the same pixels on every back
/// end. The line breaks at simple poles and at points that are not finite. The picture has its top
/// row first, and is in the series' context. Throws ArgumentError for limits that are not finite
/// and rising, or a size of ink that is not from 0 to 1,000.
void draw(const Series& series, const Ink& ink, const Limits& limits, const View<Colour>& picture);

}  // namespace rill::plotting
