#pragma once

#include <rill/runtime/compiler.hpp>

#include <cstdint>
#include <string>

namespace rill {

/// Where a kernel is running: x is the column and y the row. As a parameter it takes no argument.
struct Index {
  std::int64_t w, z, y, x;
  std::int64_t linear;  ///< the place in row-major order
};

/// One to four extents, given slowest first. Unused ones are 1, so `Shape(n) == Shape(1, n)`.
struct Shape {
  std::int64_t w = 1, z = 1, y = 1, x = 0;

  Shape() = default;
  Shape(std::int64_t columns) : Shape(1, columns) {}
  Shape(std::int64_t rows, std::int64_t columns) : Shape(1, rows, columns) {}
  Shape(std::int64_t layers, std::int64_t rows, std::int64_t columns)
      : Shape(1, layers, rows, columns) {}
  /// Throws for an extent that is negative, or a size past 63 bits.
  Shape(std::int64_t volumes, std::int64_t layers, std::int64_t rows, std::int64_t columns);

  RILL_KERNEL std::int64_t size() const { return w * z * y * x; }

  RILL_KERNEL Index index(std::int64_t linear) const {
    if (linear < x) return {0, 0, 0, linear, linear};
    const std::int64_t row = linear / x;
    if (row < y) return {0, 0, row, linear - row * x, linear};
    const std::int64_t layer = row / y;
    return {layer / z, layer % z, row - layer * y, linear - row * x, linear};
  }

  bool operator==(const Shape&) const = default;
};

/// For messages: "1080 x 1920".
std::string shape_text(const Shape& shape);

/// As the first argument of `run`, the shape to run over.
struct Over {
  Shape shape;
};

inline Over over(const Shape& shape) { return {shape}; }

}  // namespace rill
