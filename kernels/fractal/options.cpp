#include <rill/kernels/fractal/complex.hpp>
#include <rill/kernels/fractal/options.hpp>

#include <bit>
#include <random>

namespace rill {
namespace {

constexpr double finest_in_floats = 0x1p-16;
constexpr double finest_in_doubles = 0x1p-45;

/// How close together neighbouring pixels' orbits come, by following a disc that holds the view.
/// Those of a Julia set are squeezed whenever they pass near zero; the Mandelbrot set's are pushed
/// apart again at each step. If the disc is trapped, all is inside the set, and doubles will do.
double closest_spacing(const Location& location, glm::ivec2 size) {
  const double pixel = location.width.to_double() / size.x;
  if (!location.is_julia && pixel >= finest_in_doubles) return pixel;

  constexpr double rounding = 1e-15;
  const double view = pixel * std::hypot(size.x, size.y) / 2;
  const auto c = fractal::in_doubles(location.is_julia ? location.constant : location.centre);
  auto z = fractal::in_doubles(location.centre);
  auto trap = z;
  double radius = view + rounding;
  double trap_radius = 0;
  double spacing = pixel;
  double closest = pixel;
  for (unsigned step = 1; step < 1 << 16 && radius < 1 && norm(z) <= 4; ++step) {
    const double from_zero = std::hypot(z.re, z.im);
    const double from_trap = std::hypot(z.re - trap.re, z.im - trap.im);
    if (from_trap + radius <= trap_radius) return std::max(pixel, finest_in_doubles);
    if (std::has_single_bit(step)) {
      trap = z;
      trap_radius = radius *= 1.25;
    }
    // The few pixels nearest to zero can do with fewer numbers across them.
    closest = std::min(closest, spacing * std::max(2 * (from_zero - radius), 32 * spacing));
    spacing *= 2 * from_zero + radius;
    radius = (2 * from_zero + radius) * radius + rounding + (location.is_julia ? 0 : view);
    z = fractal::next(z, c);
  }
  return closest;
}

}  // namespace

Palette Palette::numbered(int number) {
  Palette palette{classic};
  if (number == 0) return palette;
  std::linear_congruential_engine<std::uint32_t, 1103515245, 12345, 0> numbers(number);
  for (const int channel : {0, 1, 2}) palette.multipliers[channel] = numbers() >> 28;
  return palette;
}

Precision precision_for(const Location& location, const FractalOptions& options) {
  if (options.precision != Precision::automatic) return options.precision;
  const double spacing = closest_spacing(location, options.size);
  if (spacing >= finest_in_floats) return Precision::in_floats;
  return spacing >= finest_in_doubles ? Precision::in_doubles : Precision::deep;
}

}  // namespace rill
