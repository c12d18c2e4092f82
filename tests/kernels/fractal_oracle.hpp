#pragma once

// Escape counts by plain loops, which share nothing with the kernels.

#include <rill/models/fractal/location.hpp>

#include <vector>

namespace rill::test {

/// Of every pixel, top row first, as NVIDIA's sample finds them on a GPU. Real is float or double.
template <class Real>
std::vector<int> plain_counts(const Location& location, glm::ivec2 size);

/// Of one pixel, with MPFR.
int exact_count(const Location& location, glm::ivec2 size, int row, int column);

/// A view of a small copy of the Mandelbrot set near i, found by Newton's method.
Location small_copy(int period);

}  // namespace rill::test
