#include <rill/kernels/fractal/options.hpp>

#include <complex>
#include <random>

namespace rill {
namespace {

constexpr double finest_in_floats = 0x1p-16;
constexpr double finest_in_doubles = 0x1p-45;

/// How close together neighbouring pixels' orbits come. Those of a Julia set are squeezed whenever
/// they pass near zero, and unlike the Mandelbrot set's they are not pushed apart at each step.
double closest_spacing(const Location& location, int columns) {
  double width = location.width.to_double();
  double narrowest = width;
  if (location.is_julia) {
    const std::complex c(location.constant.re.to_double(), location.constant.im.to_double());
    std::complex z(location.centre.re.to_double(), location.centre.im.to_double());
    const int steps = std::min(location.limit(), 1 << 16);
    for (int step = 0; step < steps && width < 1 && width > 0 && norm(z) <= 4; ++step) {
      width *= std::max(2 * abs(z), width);
      narrowest = std::min(narrowest, width);
      z = z * z + c;
    }
  }
  return narrowest / columns;
}

}  // namespace

Palette Palette::numbered(int number) {
  Palette palette{classic};
  if (number == 0) return palette;
  std::linear_congruential_engine<std::uint32_t, 1103515245, 12345, 0> numbers(number);
  for (const int channel : {0, 1, 2}) palette.multipliers[channel] = numbers() >> 28;
  return palette;
}

Precision precision_for(const Location& location, int columns) {
  const double spacing = closest_spacing(location, columns);
  if (spacing >= finest_in_floats) return Precision::in_floats;
  return spacing >= finest_in_doubles ? Precision::in_doubles : Precision::deep;
}

}  // namespace rill
