#pragma once

#include <rill/models/fractal/decimal.hpp>

#include <glm/vec2.hpp>

namespace rill {

struct DecimalPoint {
  Decimal re, im;

  bool operator==(const DecimalPoint&) const = default;
};

/// A view of the Mandelbrot set or of a Julia set. By default it is the start view of the first.
struct Location {
  static constexpr int most_iterations = 1'000'000'000;
  static constexpr double largest_number = 1e6;

  /// The start view of the Julia set.
  static Location julia() { return {{-0.08576, 0.00704}, 3.2, true}; }

  DecimalPoint centre{-0.5, 0.0};
  Decimal width = 3.2;
  bool is_julia = false;
  DecimalPoint constant{-0.1724, -0.652693};  ///< c, for a Julia set
  std::optional<int> iterations = std::nullopt;

  /// `iterations`, or else a limit that follows the zoom.
  int limit() const;

  /// A point that lies so many widths to the right of another, and above it.
  DecimalPoint shifted(const DecimalPoint& point, glm::dvec2 widths) const;

  /// Multiplies the width, and keeps in place the point that lies so many widths from the centre.
  void zoom(double factor, glm::dvec2 fixed = {0, 0});

  /// Throws ArgumentError for a width that is not above zero, or a number past its limit.
  void check() const;

  bool operator==(const Location&) const = default;
};

}  // namespace rill
