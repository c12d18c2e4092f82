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
  const std::array extents = detail::extents(shape);
  const auto* first =
      std::find_if(extents.begin(), extents.end() - 1, [](auto extent) { return extent != 1; });
  return fmt::format("{}", fmt::join(first, extents.end(), " x "));
}

Shape detail::domain_shape(const Shape& whole, const Corner& low, const Corner& high) {
  std::array<std::int64_t, 4> box = extents(whole);
  bool fits = low.rank == high.rank;
  for (int axis = 0; axis < 4; ++axis) {
    const std::int64_t from = low.coordinates[axis];
    const std::int64_t to = high.coordinates[axis];
    if (axis < 4 - low.rank) {
      fits = fits && box[axis] == 1;
    } else {
      fits = fits && 0 <= from && from <= to && to <= box[axis];
      if (fits) box[axis] = to - from;
    }
  }
  if (fits) return {box[0], box[1], box[2], box[3]};
  const auto text = [](const Corner& corner) {
    return fmt::format(
        "({})", fmt::join(corner.coordinates.end() - corner.rank, corner.coordinates.end(), ", "));
  };
  throw ArgumentError(fmt::format("domain: {} to {} is not a box within a stream of {}", text(low),
                                  text(high), shape_text(whole)));
}

}  // namespace rill
