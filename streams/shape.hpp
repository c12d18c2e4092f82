#pragma once

#include <rill/runtime/compiler.hpp>

#include <array>
#include <concepts>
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

  RILL_KERNEL std::int64_t linear(const Index& at) const {
    return ((at.w * z + at.z) * y + at.y) * x + at.x;
  }

  bool operator==(const Shape&) const = default;
};

/// How many elements lie from one volume, layer and row to the next. A row is always contiguous.
struct Strides {
  std::int64_t w, z, y;

  static Strides dense(const Shape& shape) {
    return {shape.z * shape.y * shape.x, shape.y * shape.x, shape.x};
  }

  /// Whether elements of this shape have no gaps between them.
  bool are_dense(const Shape& shape) const {
    const Strides packed = dense(shape);
    return shape.size() == 0 ||
           ((shape.w == 1 || w == packed.w) && (shape.z == 1 || z == packed.z) &&
            (shape.y == 1 || y == packed.y));
  }

  RILL_KERNEL std::int64_t offset(const Index& at) const {
    return at.w * w + at.z * z + at.y * y + at.x;
  }

  bool operator==(const Strides&) const = default;
};

/// A corner of a domain: one to four coordinates, slowest first.
struct Corner {
  std::array<std::int64_t, 4> coordinates{};
  int rank;

  template <std::integral... Numbers>
    requires(sizeof...(Numbers) >= 1 && sizeof...(Numbers) <= 4)
  Corner(Numbers... numbers) : rank(sizeof...(Numbers)) {
    int axis = 4 - rank;
    ((coordinates[axis++] = static_cast<std::int64_t>(numbers)), ...);
  }
};

namespace detail {

inline std::array<std::int64_t, 4> extents(const Shape& shape) {
  return {shape.w, shape.z, shape.y, shape.x};
}

/// The shape of the box between two corners. Throws ArgumentError unless it lies in `whole`.
Shape domain_shape(const Shape& whole, const Corner& low, const Corner& high);

}  // namespace detail

/// For messages: "1080 x 1920".
std::string shape_text(const Shape& shape);

/// As the first argument of `run`, the shape to run over.
struct Over {
  Shape shape;
};

inline Over over(const Shape& shape) { return {shape}; }

}  // namespace rill
