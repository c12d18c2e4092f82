#include "shapes.hpp"

#include "streams.hpp"

#include <rill/kernels/heightfield/heightfield.hpp>
#include <rill/kernels/ifs/chaos_game.hpp>
#include <rill/kernels/ifs/expansion.hpp>
#include <rill/streams/run.hpp>

#include <numeric>

namespace rill::bench {
namespace {

/// Multiplies the matrices that the digits pick.
RILL_KERNEL void plain_sierpinski(Index at, std::uint32_t count, Table<glm::mat3> matrices,
                                  glm::mat3& triangle) {
  glm::mat3 corners(1);
  for (std::uint32_t unit = count / 3; unit > 0; unit /= 3) {
    corners = matrices[static_cast<std::uint32_t>(at.x) / unit % 3] * corners;
  }
  triangle = corners;
}

template <class Level>
RILL_KERNEL void speckle(Index at, Level& level) {
  level = static_cast<Level>((at.x * at.x + 3 * at.y * at.x + at.y) >> 7);
}

template <class Level>
RILL_KERNEL void plain_heights(Index at, Gather<Level> grey, float white, bool sobel,
                               PaddedVec3& vertex) {
  const auto near = [&](int down, int across) -> int { return grey(at.y + down, at.x + across); };
  auto level = static_cast<float>(near(0, 0));
  if (sobel) {
    const int gx =
        near(-1, 1) + 2 * near(0, 1) + near(1, 1) - near(-1, -1) - 2 * near(0, -1) - near(1, -1);
    const int gy =
        near(1, -1) + 2 * near(1, 0) + near(1, 1) - near(-1, -1) - 2 * near(-1, 0) - near(-1, 1);
    level = std::min(static_cast<float>(std::abs(gx) + std::abs(gy)), white);
  }
  const glm::vec2 place = glm::vec2(at.x, at.y) / glm::vec2(grey.shape().x, grey.shape().y);
  vertex = PaddedVec3(2 * place.x - 1, level / white, 2 * place.y - 1);
}

template <class T>
View<float> floats_of(Stream<T>& stream) {
  return wrap(reinterpret_cast<float*>(stream.data()), stream.size() * (sizeof(T) / sizeof(float)));
}

/// Sums up a result, and clears it for the next contender.
template <class T>
std::function<double()> clearing_digest(Stream<T>& stream) {
  return [floats = floats_of(stream)] {
    return StreamJob{{}, 0, 0, nullptr, nullptr, floats.data()}.digest(floats.size());
  };
}

/// It has no result of its own, so it gives the first contender's.
void race_to_floor(const std::string& title, std::vector<Contender> contenders, std::size_t bytes) {
  const auto first = std::make_shared<double>();
  contenders[0].result = [first, own = contenders[0].result] { return *first = own(); };
  contenders.push_back({"a bare write", [=] { write_bytes(bytes); }, [=] { return *first; }});
  race(title, contenders, 1);
}

template <class Level>
void time_heights(std::int64_t side) {
  constexpr int white = std::numeric_limits<Level>::max();
  Stream<Level> levels(side, side);
  run<speckle<Level>>(levels);
  const GreyView grey{View<const Level>(levels), white};
  const std::string title = "Height field, " + shape_text(levels.shape()) + ", " +
                            std::to_string(8 * sizeof(Level)) + " bits";
  Stream<PaddedVec3> vertices(side, side);
  for (const bool sobel : {false, true}) {
    race_to_floor(
        title + (sobel ? ", Sobel" : "") + ", 16 bytes a vertex",
        {{"Rill", [&] { height_field(grey, {.sobel = sobel}, vertices); },
          clearing_digest(vertices)},
         {"a plain kernel", [&] { run<plain_heights<Level>>(levels, white, sobel, vertices); },
          clearing_digest(vertices)}},
        vertices.size() * sizeof(PaddedVec3));
  }
  if (sizeof(Level) > 1) return;

  Stream<glm::vec3> positions(side, side);
  Stream<glm::vec3> normals(side, side);
  Stream<Colour> colours(side, side);
  const Work as_drawn = [&] {
    height_field(grey, {.sobel = true}, positions);
    grid_normals(positions, normals);
    height_colours(positions, 0, 1, colours);
  };
  race_to_floor(title + ", Sobel, with normals and colours as in the window",
                {{"Rill", as_drawn, clearing_digest(normals)}}, positions.size() * 28);
}

bool is_gpu(const Context& context) { return context.backend() == Backend::cuda; }

}  // namespace

void time_ifs(const Context& context) {
  const ScopedContext scope(context);
  const IfsExpansion expansion(built_in_ifs("sierpinski"), is_gpu(context) ? 17 : 14);
  const auto matrices = to_stream(std::array{glm::mat3(2, 0, 0, 1, 1, 0, 1, 0, 1) / 2.0F,
                                             glm::mat3(1, 1, 0, 0, 2, 0, 0, 1, 1) / 2.0F,
                                             glm::mat3(1, 0, 1, 0, 1, 1, 0, 0, 2) / 2.0F});
  Stream<glm::mat3> triangles(expansion.pieces());
  const View corners = wrap(reinterpret_cast<glm::vec3*>(triangles.data()), 3 * triangles.size());
  race_to_floor(
      "Sierpinski, level " + std::to_string(expansion.level()) + ", 36 bytes a triangle",
      {{"Rill", [&] { expansion.positions(corners); }, clearing_digest(triangles)},
       {"a plain kernel", [&] { run<plain_sierpinski>(triangles.size(), matrices, triangles); },
        clearing_digest(triangles)}},
      triangles.size() * sizeof(glm::mat3));

  const std::int64_t points = is_gpu(context) ? 1'000'000'000 : 20'000'000;
  for (const std::string name : {"fern", "menger"}) {
    ChaosGame game(built_in_ifs(name), {1920, 1080});
    const auto share_counted = [&] {
      const std::vector<std::uint64_t> counts = to_vector(game.counts());
      const auto sum = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
      if (std::cmp_not_equal(sum, game.played())) throw Error("the chaos game lost points");
      return 1.0;
    };
    race("Chaos game, " + name + ", " + count_text(static_cast<double>(points)) +
             " points into 1920 x 1080",
         {{"Rill", [&] { game.play(points); }, share_counted}}, 1);
  }
}

void time_heightfield(const Context& context) {
  const ScopedContext scope(context);
  const std::int64_t side = is_gpu(context) ? 8192 : 4096;
  time_heights<std::uint8_t>(side);
  time_heights<std::uint16_t>(side);
}

}  // namespace rill::bench
