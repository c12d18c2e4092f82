#pragma once

// The Mandelbrot set and Julia sets, at any depth. These run in the current context, and give the
// same result on every back end. They throw ArgumentError and SizeError.

#include <rill/kernels/fractal/render.hpp>
#include <rill/models/fractal/location_file.hpp>

#include <functional>

namespace rill {

/// Rows and columns, with the highest imaginary part in the first row.
View<const Colour> render_fractal(const Location& location, const FractalOptions& options = {});

/// Of each pixel's centre, for a colouring of your own.
View<const Escape> fractal_escapes(const Location& location, const FractalOptions& options = {});

/// Writes a PNG that carries the location, or a PPM, in memory that does not grow with its height.
/// `progress` hears the share that is done. Also throws FileError.
void save_fractal(const std::filesystem::path& path, const Location& location,
                  const FractalOptions& options = {},
                  const std::function<void(double)>& progress = nullptr);

}  // namespace rill
