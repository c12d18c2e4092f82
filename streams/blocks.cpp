#include <rill/runtime/error.hpp>
#include <rill/streams/blocks.hpp>

#include <fmt/format.h>

namespace rill::detail {

Blocks Blocks::cut(std::string_view operation, const Shape& source, const Shape& grid) {
  const auto ratio = [&](std::int64_t whole, std::int64_t count) -> std::int64_t {
    if (count == whole) return 1;
    if (count > 0 && whole % count == 0) return whole / count;
    throw ArgumentError(fmt::format("{}: the result's shape, {}, does not divide the source's, {}",
                                    operation, shape_text(grid), shape_text(source)));
  };
  return {source,
          grid,
          {ratio(source.w, grid.w), ratio(source.z, grid.z), ratio(source.y, grid.y),
           ratio(source.x, grid.x)}};
}

}  // namespace rill::detail
