#include <rill/kernels/heightfield/heightfield.hpp>
#include <rill/streams/run.hpp>

namespace rill {
namespace heights {
namespace {

/// Where a grid's columns, or its rows, lie.
struct Axis {
  Axis(std::int64_t count, std::int64_t count_across)
      : middle(static_cast<float>(count) / 2), step(2 / static_cast<float>(count_across)) {}

  RILL_KERNEL float operator()(int at) const { return (static_cast<float>(at) - middle) * step; }

  float middle, step;
};

struct Relief {
  int rows, columns;
  int first_row, last_row;
  Axis x, z;
  float scale, gain, white;
};

constexpr int rows_at_once = 4;

/// Takes a few rows of one column, which share their loads and the finding of their place.
template <class Level, bool Sobel, class Vertex>
RILL_KERNEL void height_vertices(Index at, Relief relief, Table<Level> grey,
                                 Scatter<Vertex> vertices) {
  const auto column = static_cast<int>(at.x);
  const int first = relief.first_row + static_cast<int>(at.y) * rows_at_once;
  const int left = std::max(column - 1, 0);
  const int right = std::min(column + 1, relief.columns - 1);

  // Sobel's filter is a difference along one axis of a blur along the other.
  std::array<int, rows_at_once + 2> middle{};
  std::array<int, rows_at_once + 2> blur{};
  std::array<int, rows_at_once + 2> difference{};
  RILL_UNROLL
  for (int step = 0; step < rows_at_once + 2; ++step) {
    const int row = std::clamp(first + step - 1, 0, relief.rows - 1);
    const Level* line = &grey[std::int64_t{row} * relief.columns];
    middle[step] = line[column];
    blur[step] = line[left] + 2 * line[column] + line[right];
    difference[step] = line[right] - line[left];
  }
  RILL_UNROLL
  for (int step = 0; step < rows_at_once; ++step) {
    const int across = difference[step] + 2 * difference[step + 1] + difference[step + 2];
    const auto edge = static_cast<float>(std::abs(across) + std::abs(blur[step + 2] - blur[step]));
    const float level =
        Sobel ? std::min(relief.gain * edge, relief.white) : static_cast<float>(middle[step + 1]);
    const int row = first + step;
    vertices.deliver(std::int64_t{row - relief.first_row} * relief.columns + column,
                     Vertex(relief.x(column), relief.scale * (level / relief.white), relief.z(row)),
                     row < relief.last_row);
  }
}

/// Each is a place on its axis, and the wave's factor there.
RILL_KERNEL void wave_vertices(glm::vec2 column, glm::vec2 row, glm::vec3& position) {
  position = {column.x, column.y * row.y, row.x};
}

RILL_KERNEL void slope_normals(Index at, Gather<glm::vec3> positions, glm::vec3& normal) {
  const glm::vec3 across = positions(at.y, at.x + 1) - positions(at.y, at.x - 1);
  const glm::vec3 down = positions(at.y + 1, at.x) - positions(at.y - 1, at.x);
  const glm::vec3 up(across.x > 0 ? -across.y / across.x : 0, 1, down.z > 0 ? -down.y / down.z : 0);
  normal = up * (1 / std::sqrt(dot(up, up)));
}

RILL_KERNEL void height_tints(float low, float per_unit, glm::vec3 position, Colour& colour) {
  const float height = (position.y - low) * per_unit;
  const auto towards = [&](glm::vec3 from, glm::vec3 to, float start, float end) {
    return mix(from, to, std::clamp((height - start) * (1 / (end - start)), 0.0F, 1.0F));
  };
  glm::vec3 tint = towards({52, 104, 172}, {72, 162, 176}, 0, 0.2F);
  tint = towards(tint, {104, 170, 98}, 0.2F, 0.35F);
  tint = towards(tint, {212, 194, 120}, 0.35F, 0.6F);
  tint = towards(tint, {170, 124, 94}, 0.6F, 0.8F);
  colour = Colour(towards(tint, {246, 244, 240}, 0.8F, 1), 255);
}

RILL_KERNEL void cell_triangles(Index at, std::int64_t first_row, std::int64_t columns,
                                Triangle& triangle) {
  const std::int64_t corner = (first_row + at.y) * columns + at.x / 2;
  const std::int64_t half = at.x % 2;
  triangle = Triangle(corner + half, corner + columns, corner + 1 + half * columns);
}

void require_rows(const char* operation, const Shape& whole, const Shape& part,
                  std::int64_t first_row) {
  if (part == Shape(part.y, whole.x) && first_row >= 0 && first_row + part.y <= whole.y) return;
  throw ArgumentError(std::string(operation) + ": " + shape_text(part) + " from row " +
                      std::to_string(first_row) + " is not rows of " + shape_text(whole));
}

template <class Vertex>
void raise(const GreyView& grey, const HeightOptions& options, const View<Vertex>& vertices,
           std::int64_t first_row) {
  const Shape grid = grey.shape();
  const std::int64_t rows = vertices.shape().y;
  const std::int64_t longest = std::max(grid.x, grid.y);
  require_rows("height_field", grid, vertices.shape(), first_row);
  if (longest > 1 << 30 || grey.white < 1) {
    throw ArgumentError("height_field: white must be above 0, and a side at most 2^30");
  }
  const Relief relief{static_cast<int>(grid.y),
                      static_cast<int>(grid.x),
                      static_cast<int>(first_row),
                      static_cast<int>(first_row + rows),
                      {grid.x, options.keeps_aspect ? longest : grid.x},
                      {grid.y, options.keeps_aspect ? longest : grid.y},
                      options.scale,
                      options.gain,
                      static_cast<float>(grey.white)};
  const Over shape = over({(rows + rows_at_once - 1) / rows_at_once, grid.x});
  std::visit(
      [&]<class Level>(const View<const Level>& levels) {
        if (options.sobel) {
          run<height_vertices<Level, true, Vertex>>(shape, relief, levels, vertices);
        } else {
          run<height_vertices<Level, false, Vertex>>(shape, relief, levels, vertices);
        }
      },
      grey.levels);
}

}  // namespace
}  // namespace heights

void height_field(const GreyView& grey, const HeightOptions& options,
                  const View<glm::vec3>& positions, std::int64_t first_row) {
  heights::raise(grey, options, positions, first_row);
}

void height_field(const GreyView& grey, const HeightOptions& options,
                  const View<PaddedVec3>& positions, std::int64_t first_row) {
  heights::raise(grey, options, positions, first_row);
}

GreyView thinned(const GreyView& grey, int step) {
  if (step < 1) throw ArgumentError("thinned: the step must be above 0");
  return std::visit(
      [&]<class Level>(const View<const Level>& levels) {
        const Shape& all = levels.shape();
        Stream<Level> kept({(all.y + step - 1) / step, (all.x + step - 1) / step},
                           levels.context());
        fill(kept, resized(levels));
        return GreyView{View<const Level>(kept), grey.white};
      },
      grey.levels);
}

// The wave is a column times a row, so its sines are few. The host takes them, since the back ends'
// libraries round them differently.
void wave_field(const Shape& grid, double time, float scale, const View<glm::vec3>& positions,
                std::int64_t first_row) {
  heights::require_rows("wave_field", grid, positions.shape(), first_row);
  const auto factors = [&](std::int64_t first, std::int64_t count, std::int64_t all, auto wave) {
    std::vector<glm::vec2> values;
    for (std::int64_t at = first; at < first + count; ++at) {
      const float place = heights::Axis(all, all)(static_cast<int>(at));
      values.emplace_back(place, wave(4 * place + time));
    }
    return to_stream(values, positions.context());
  };
  const auto columns = factors(0, grid.x, grid.x, [&](double x) { return scale * std::sin(x); });
  const auto rows =
      factors(first_row, positions.shape().y, grid.y, [](double z) { return std::cos(z) / 2; });
  run<heights::wave_vertices>(columns, reshaped(rows, {rows.size(), 1}), positions);
}

void grid_normals(const View<const glm::vec3>& positions, const View<glm::vec3>& normals) {
  heights::require_rows("grid_normals", positions.shape(), normals.shape(), 0);
  run<heights::slope_normals>(positions, normals);
}

void height_colours(const View<const glm::vec3>& positions, float low, float high,
                    const View<Colour>& colours) {
  run<heights::height_tints>(low, high != low ? 1 / (high - low) : 0, positions, colours);
}

void grid_triangles(const Shape& grid, const View<Triangle>& triangles, std::int64_t first_row) {
  heights::require_rows("grid_triangles", triangle_shape(grid), triangles.shape(), first_row);
  if (grid.size() > std::int64_t{1} << 32) {
    throw SizeError("grid_triangles: a triangle cannot number the vertices of " + shape_text(grid));
  }
  run<heights::cell_triangles>(first_row, grid.x, triangles);
}

}  // namespace rill
