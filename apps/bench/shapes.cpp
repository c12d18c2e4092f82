#include "suites.hpp"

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
Digest digest_for(Stream<T>& stream) {
  return [&] {
    return take_digest(
        wrap(reinterpret_cast<float*>(stream.data()), stream.size() * (sizeof(T) / sizeof(float))));
  };
}

template <class Level>
void time_heights(Row& row, std::int64_t side, bool sobel) {
  constexpr int white = std::numeric_limits<Level>::max();
  Stream<Level> levels(side, side);
  run<speckle<Level>>(levels);
  const GreyView grey{View<const Level>(levels), white};
  Stream<PaddedVec3> vertices(side, side);
  row.rill(
      "in streams", [&] { height_field(grey, {.sobel = sobel}, vertices); }, digest_for(vertices));
  row.peer(
      "plain kernel", [&] { run<plain_heights<Level>>(levels, white, sobel, vertices); },
      digest_for(vertices));
  row.floor([&] { write_bytes(vertices.size() * sizeof(PaddedVec3)); });
}

void time_sierpinski(Row& row, int level) {
  const IfsExpansion expansion(built_in_ifs("sierpinski"), level);
  const auto matrices = to_stream(std::array{glm::mat3(2, 0, 0, 1, 1, 0, 1, 0, 1) / 2.0F,
                                             glm::mat3(1, 1, 0, 0, 2, 0, 0, 1, 1) / 2.0F,
                                             glm::mat3(1, 0, 1, 0, 1, 1, 0, 0, 2) / 2.0F});
  Stream<glm::mat3> triangles(expansion.pieces());
  const View corners = wrap(reinterpret_cast<glm::vec3*>(triangles.data()), 3 * triangles.size());
  row.rill("in streams", [&] { expansion.positions(corners); }, digest_for(triangles));
  row.peer(
      "plain kernel", [&] { run<plain_sierpinski>(triangles.size(), matrices, triangles); },
      digest_for(triangles));
  row.floor([&] { write_bytes(triangles.size() * sizeof(glm::mat3)); });
}

/// Every point must be counted.
void time_chaos_game(Row& row, const std::string& name, std::int64_t points) {
  ChaosGame game(built_in_ifs(name), {1920, 1080});
  row.rill(
      "in streams", [&] { game.play(points); },
      [&] {
        const std::vector<std::uint64_t> counts = to_vector(game.counts());
        return std::accumulate(counts.begin(), counts.end(), 0.0);
      });
  row.expect(static_cast<double>(game.played()), 0);
}

}  // namespace

void time_ifs(Results& results) {
  const int level = is_on_gpu() ? 17 : 14;
  results.row("ifs: sierpinski --level " + std::to_string(level),
              [&](Row& row) { time_sierpinski(row, level); });
  const std::int64_t points = is_on_gpu() ? 1'000'000'000 : 20'000'000;
  for (const std::string name : {"fern", "menger"}) {
    results.row("ifs: " + name + " --points " + count_text(static_cast<double>(points)) + ", 1080p",
                [&](Row& row) { time_chaos_game(row, name, points); });
  }
}

void time_heightfield(Results& results) {
  const std::int64_t side = is_on_gpu() ? 8192 : 4096;
  for (const bool sobel : {false, true}) {
    const std::string title = "heightfield: " + shape_text({side, side}) + (sobel ? ", Sobel" : "");
    results.row(title + ", 8 bits",
                [&](Row& row) { time_heights<std::uint8_t>(row, side, sobel); });
    results.row(title + ", 16 bits",
                [&](Row& row) { time_heights<std::uint16_t>(row, side, sobel); });
  }
}

}  // namespace rill::bench
