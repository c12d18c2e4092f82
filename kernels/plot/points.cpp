#include <rill/kernels/plot/stroke.hpp>
#include <rill/kernels/rough_log2.hpp>
#include <rill/streams/run.hpp>

namespace rill::plotting {
namespace {

/// How far a place is outside a marker at the origin. The shapes have about the same weight.
RILL_KERNEL float distance_to(Marker marker, float radius, glm::vec2 place) {
  constexpr float diagonal = 0.70710678f;
  const float x = std::abs(place.x);
  const float y = std::abs(place.y);
  const float arm = std::max(0.22f * radius, 0.5f);
  switch (marker) {
    case Marker::square: return std::max(x, y) - 0.88f * radius;
    case Marker::triangle: return std::max(place.y, 0.866f * x - 0.5f * place.y) - 0.68f * radius;
    case Marker::diamond: return (x + y) * diagonal - 0.88f * radius;
    case Marker::cross:
      return std::max(std::abs(x - y) * diagonal - arm, (x + y) * diagonal - 1.3f * radius);
    case Marker::plus: return std::max(std::min(x, y) - arm, std::max(x, y) - 1.2f * radius);
    default: return length(place) - radius;
  }
}

/// Whether a point is finite and in the picture, or at most `reach` pixels outside it.
RILL_KERNEL bool is_seen(const Projection& points, std::int64_t at, double reach,
                         glm::dvec2& pixel) {
  const glm::dvec2 corner = points.corner();
  return points.locate(at, pixel) && pixel.x >= -reach && pixel.y >= -reach &&
         pixel.x < corner.x + reach && pixel.y < corner.y + reach;
}

RILL_KERNEL void draw_marker(Index at, const Projection& points, std::int64_t first, Marker marker,
                             float radius, Scatter<std::uint32_t> layer) {
  const float reach = 1.4f * radius + 1;
  glm::dvec2 pixel(0);
  if (!is_seen(points, first + at.x, reach, pixel)) return;
  const glm::vec2 centre(pixel);
  const glm::ivec2 size(points.corner());
  const glm::ivec2 columns = pixels_between(centre.x - reach, centre.x + reach, size.x);
  const glm::ivec2 rows = pixels_between(centre.y - reach, centre.y + reach, size.y);
  for (int y = rows[0]; y < rows[1]; ++y) {
    for (int x = columns[0]; x < columns[1]; ++x) {
      cover(layer, std::int64_t{y} * size.x + x,
            distance_to(marker, radius, glm::vec2(x, y) + 0.5f - centre));
    }
  }
}

RILL_KERNEL void count_point(Index at, const Projection& points, std::int64_t first,
                             Scatter<std::uint32_t> counts) {
  glm::dvec2 pixel(0);
  if (!is_seen(points, first + at.x, 0, pixel)) return;
  const glm::ivec2 cell(pixel);
  counts.atomic_add(cell.y * points.across.pixels + cell.x, 1);
}

/// Adds a row to the total, and keeps the highest count as the lowest of their negatives.
RILL_KERNEL void sum_counts(Index row, Tile<32> tile, Gather<std::uint32_t> counts,
                            Scatter<std::int64_t> results) {
  std::int64_t total = 0;
  std::uint32_t most = 0;
  for (const int column : tile.each(static_cast<int>(counts.shape().x))) {
    total += counts.unchecked(row.x, column);
    most = std::max(most, counts.unchecked(row.x, column));
  }
  results.atomic_add(0, total);
  results.atomic_min(1, -std::int64_t{most});
}

/// From a tint of the colour for a lone point, through the colour, to a dark shade for the most.
RILL_KERNEL void shade_density(Index at, Gather<std::uint32_t> counts, float most, Colour colour,
                               Colour& pixel) {
  const auto row = [&](std::int64_t y) {
    return glm::dot(glm::vec3(counts(y, at.x - 1), counts(y, at.x), counts(y, at.x + 1)),
                    glm::vec3(0.5f, 1, 0.5f));
  };
  // Spread over its neighbours, a lone point is large enough to see.
  const float weight = row(at.y) + (row(at.y - 1) + row(at.y + 1)) / 2;
  if (weight == 0) return;
  const float level = detail::rough_log2(1 + weight) / detail::rough_log2(1 + 4 * most);
  const float opacity = std::min(weight, 1.0f) * std::min(0.35f + level, 1.0f);
  const glm::vec3 shade = glm::vec3(colour) * std::min(1.0f, 2.3f - 2 * level);
  const float share = opacity * static_cast<float>(colour.a) / 255;
  pixel = Colour(glm::vec3(pixel) * (1 - share) + shade * share + 0.5f, pixel.a);
}

}  // namespace

void draw_markers(const Projection& points, Run run, const Ink& ink, Layer& layer) {
  rill::run<draw_marker>(over(run.end - run.begin), points, run.begin, ink.marker,
                         ink.marker_size / 2, layer);
}

bool draw_density(const Projection& points, Run run, std::int64_t fewest, Colour colour,
                  const View<Colour>& picture) {
  Stream<std::uint32_t> counts(picture.shape(), picture.context());
  fill(counts, 0);
  rill::run<count_point>(over(run.end - run.begin), points, run.begin, counts);
  Stream<std::int64_t> results = to_stream(std::array<std::int64_t, 2>{}, picture.context());
  rill::run<sum_counts>(over(picture.shape().y), counts, results);
  const std::vector<std::int64_t> found = to_vector(results);
  if (found[0] <= fewest) return false;
  rill::run<shade_density>(counts, static_cast<float>(-found[1]), colour, picture);
  return true;
}

}  // namespace rill::plotting
