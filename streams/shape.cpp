#include <rill/runtime/error.hpp>
#include <rill/streams/shape.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rill {

Shape::Shape(std::int64_t volumes, std::int64_t layers, std::int64_t rows, std::int64_t columns)
    : w(volumes), z(layers), y(rows), x(columns) {
  std::int64_t product = 1;
  for (const std::int64_t extent : {w, z, y, x}) {
    if (extent < 0) throw ArgumentError("a shape has a negative extent: " + shape_text(*this));
    if (__builtin_mul_overflow(product, extent, &product)) {
      throw SizeError("a shape is too large: " + shape_text(*this));
    }
  }
}

std::string shape_text(const Shape& shape) {
  const std::array extents{shape.w, shape.z, shape.y, shape.x};
  const auto* first =
      std::find_if(extents.begin(), extents.end() - 1, [](auto extent) { return extent != 1; });
  return fmt::format("{}", fmt::join(first, extents.end(), " x "));
}

}  // namespace rill
