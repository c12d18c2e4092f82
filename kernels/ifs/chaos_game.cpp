#include <rill/kernels/ifs/chaos_game.hpp>
#include <rill/kernels/ifs/dice.hpp>
#include <rill/kernels/rough_log2.hpp>
#include <rill/streams/run.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace rill {
namespace ifs {
namespace {

using Rows = ChaosGame::Rows;

// A walk starts on the attractor, so its first steps are skipped only to part it from the others.
constexpr int skipped_steps = 24;
constexpr int counted_steps = 512;
// The CPU fetches this many counts together, since an atomic addition waits for its own.
constexpr int steps_at_once = 8;

Rows rows_of(const glm::dmat4& matrix) {
  const glm::mat4 rows(transpose(matrix));
  return {{rows[0], rows[1], rows[2]}};
}

RILL_KERNEL glm::vec3 times(const Rows& matrix, glm::vec3 p) {
  const auto row = [&](glm::vec4 m) { return (m.x * p.x + m.y * p.y) + (m.z * p.z + m.w); };
  return {row(matrix.rows[0]), row(matrix.rows[1]), row(matrix.rows[2])};
}

struct Walks {
  Table<Rows> maps;
  Table<std::uint32_t> limits;
  Table<glm::vec3> starts;
  Table<std::uint64_t> counts;  // only to prefetch
  std::uint64_t seed;
  std::int64_t first, last;  // of the points to count
  Rows to_pixels;            // gives the column and the row, times the third number
  glm::ivec2 size;
};

/// The tile is only there to make the CPU share even a few walks between its threads.
RILL_KERNEL void chaos_walk(Index at, Tile<1> /*tile*/, const Walks& walks,
                            Scatter<std::uint64_t> counts) {
  const std::int64_t walk = walks.first / counted_steps + at.x;
  const auto step_of = [&](std::int64_t point) {
    return static_cast<int>(
        std::clamp<std::int64_t>(point - walk * counted_steps, 0, +counted_steps));
  };
  const int first = step_of(walks.first);
  const int last = step_of(walks.last);
  const glm::vec2 size(walks.size);
  Dice dice(walks.seed, walk);
  glm::vec3 point = walks.starts[dice.roll() % walks.starts.size()];
  const auto next_place = [&](int step) -> std::int64_t {
    const int map = dice.pick(walks.limits);
    point = times(Rows(walks.maps[map]), point);
    const glm::vec3 seen = times(walks.to_pixels, point);
    const glm::vec2 pixel = glm::vec2(seen) * (1 / seen.z);
    const bool is_seen =
        seen.z > 0 && pixel.x >= 0 && pixel.x < size.x && pixel.y >= 0 && pixel.y < size.y;
    if (!is_seen || step < first || step >= last) return -1;
    const std::int64_t row = map % map_colour_count * walks.size.y + static_cast<int>(pixel.y);
    return row * walks.size.x + static_cast<int>(pixel.x);
  };
  for (int step = -skipped_steps; step < last;) {
    std::array<std::int64_t, steps_at_once> places{};
    RILL_UNROLL
    for (std::int64_t& place : places) walks.counts.prefetch(place = next_place(step++));
    RILL_UNROLL
    for (const std::int64_t place : places) {
      if (place >= 0) counts.atomic_add(place, 1);
    }
  }
}

/// Adds up the points, and the pixels that have any.
RILL_KERNEL void chaos_totals(Index row, Tile<32> tile, Gather<std::uint64_t> counts,
                              Scatter<std::uint64_t> totals) {
  std::uint64_t points = 0;
  std::uint64_t pixels = 0;
  for (const int column : tile.each(static_cast<int>(counts.shape().x))) {
    const std::uint64_t before = points;
    for (int layer = 0; layer < counts.shape().z; ++layer) {
      points += counts.unchecked(layer, row.x, column);
    }
    pixels += points > before ? 1 : 0;
  }
  totals.atomic_add(0, points);
  totals.atomic_add(1, pixels);
}

/// Densities are relative to the mean, so more points make the picture smoother but no brighter.
RILL_KERNEL void chaos_paint(Index at, Gather<std::uint64_t> counts, Table<std::uint64_t> totals,
                             Colour& pixel) {
  glm::vec3 hue(0);
  float count = 0;
  for (int layer = 0; layer < counts.shape().z; ++layer) {
    const auto more = static_cast<float>(counts.unchecked(layer, at.y, at.x));
    hue += more * glm::vec3(map_colour(layer));
    count += more;
  }
  glm::vec3 colour(14, 16, 22);
  if (count > 0) {
    const float density = count * static_cast<float>(totals[1]) / static_cast<float>(totals[0]);
    const float strength = 0.08F + detail::rough_log2(1 + 24 * density) / 6;
    colour = mix(colour, hue / count, std::min(strength, 1.0F));
    colour = mix(colour, glm::vec3(255), std::clamp(strength - 1, 0.0F, 0.9F));
  }
  pixel = Colour(colour + 0.5F, 255);
}

/// Without perspective, and with a margin.
glm::dmat4 filling(const Attractor& attractor, glm::dvec2 size) {
  const Bounds seen = attractor.bounds(attractor.axes);
  const glm::dvec2 needed = glm::dvec2(seen.high - seen.low) / size;
  const double pixel = std::max({needed.x, needed.y, 1e-12 * seen.reach(), 1e-30}) / 0.92;
  return translate(scale(glm::dmat4(1), {2.0 / (pixel * size), 0}), -(seen.low + seen.high) / 2.0) *
         glm::dmat4(transpose(attractor.axes));
}

}  // namespace
}  // namespace ifs

ChaosGame::ChaosGame(const Attractor& attractor, glm::ivec2 size, std::uint64_t seed,
                     const std::optional<glm::dmat4>& to_clip)
    : seed_(seed) {
  const Bounds box = attractor.bounds();
  const glm::dvec3 centre = (box.low + box.high) / 2.0;
  const double unit = std::max({box.diagonal(), 1e-12 * box.reach(), 1e-30});
  from_frame_ = scale(translate(glm::dmat4(1), centre), glm::dvec3(unit));

  std::vector<Rows> maps;
  for (const IfsMap& map : attractor.system.maps) {
    glm::dmat4 matrix(map.linear);
    matrix[3] = {(map(centre) - centre) / unit, 1};
    maps.push_back(ifs::rows_of(matrix));
  }
  std::vector<glm::vec3> starts;
  starts.reserve(attractor.sample.size());
  for (const glm::dvec3 point : attractor.sample) starts.emplace_back((point - centre) / unit);
  maps_ = to_stream(maps);
  limits_ = to_stream(ifs::limits_of(attractor.chances));
  starts_ = to_stream(starts);
  restart(size, to_clip ? *to_clip : ifs::filling(attractor, size));
}

void ChaosGame::restart(glm::ivec2 size, const glm::dmat4& to_clip) {
  const Shape shape(std::min<std::int64_t>(maps_.size(), map_colour_count), size.y, size.x);
  if (counts_.shape() != shape) counts_ = Stream<std::uint64_t>(shape, maps_.context());
  fill(counts_, 0);
  to_clip_ = to_clip;
  played_ = 0;
}

void ChaosGame::play(std::int64_t points) {
  if (points < 0) throw ArgumentError("ChaosGame: cannot play a negative number of points");
  const glm::ivec2 size(counts_.shape().x, counts_.shape().y);
  const glm::dvec2 half = glm::dvec2(size) / 2.0;
  const glm::dmat4 from_clip({half.x, 0, 0, 0}, {0, -half.y, 0, 0}, glm::dvec4(0), {half, 1, 0});
  const ifs::Walks walks{
      maps_, limits_, starts_,          counts_,
      seed_, played_, played_ + points, ifs::rows_of(from_clip * to_clip_ * from_frame_),
      size};
  const std::int64_t count = (played_ % ifs::counted_steps + points - 1) / ifs::counted_steps + 1;
  run<ifs::chaos_walk>(over(count), walks, counts_);
  played_ += points;
}

void ChaosGame::paint(const View<Colour>& pixels) const {
  const Shape shape(counts_.shape().y, counts_.shape().x);
  if (pixels.shape() != shape) {
    throw ArgumentError("ChaosGame: cannot paint " + shape_text(shape) + " pixels into " +
                        shape_text(pixels.shape()));
  }
  Stream<std::uint64_t> totals(2, maps_.context());
  fill(totals, 0);
  run<ifs::chaos_totals>(over(shape.y), counts_, totals);
  run<ifs::chaos_paint>(counts_, totals, pixels);
}

Picture ChaosGame::picture() const {
  const Shape& shape = counts_.shape();
  Stream<Colour> pixels({shape.y, shape.x}, maps_.context());
  paint(pixels);
  return {{shape.x, shape.y}, std::move(pixels).to_array()};
}

}  // namespace rill
