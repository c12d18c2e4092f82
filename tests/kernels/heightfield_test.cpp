#include "support/backends.hpp"
#include "support/files.hpp"
#include "support/values.hpp"

#include <rill/kernels/heightfield/heightfield.hpp>

using namespace rill;
using namespace rill::test;

namespace {

template <class Level>
GreyPicture noise_picture(glm::ivec2 size, int white) {
  return {size, Array<Level>(random_values<Level>(size.x * size.y, white + 1)), white};
}

std::vector<glm::vec3> vertices_of(const GridSurface& surface, int first_row = 0) {
  Stream<glm::vec3> positions(surface.grid.y - first_row, surface.grid.x);
  surface.fill(positions, first_row);
  return to_vector(positions);
}

glm::dvec3 plain_vertex(const GreyPicture& picture, const HeightOptions& options, glm::ivec2 at) {
  const auto grey = [&](int across, int down) {
    const glm::ivec2 pixel = clamp(at + glm::ivec2(across, down), {0, 0}, picture.size - 1);
    return std::visit([&](auto& all) -> double { return all[pixel.y * picture.size.x + pixel.x]; },
                      picture.levels);
  };
  glm::dvec2 slope(0);
  for (int down = -1; down <= 1; ++down) {
    for (int across = -1; across <= 1; ++across) {
      slope +=
          grey(across, down) * glm::dvec2(across * (2 - down * down), down * (2 - across * across));
    }
  }
  const double edge = options.gain * (std::abs(slope.x) + std::abs(slope.y));
  const double level = options.sobel ? std::min<double>(edge, picture.white) : grey(0, 0);
  const glm::dvec2 place = 2.0 * glm::dvec2(at) / glm::dvec2(picture.size) - 1.0;
  return {place.x, options.scale * level / picture.white, place.y};
}

void check_heights(const GreyPicture& picture, const HeightOptions& options) {
  const int columns = picture.size.x;
  const GridSurface surface = height_surface(upload(picture), options);
  const std::vector<glm::vec3> got = vertices_of(surface);
  double error = 0;
  for (int at = 0; at < std::ssize(got); ++at) {
    const glm::dvec3 expected = plain_vertex(picture, options, {at % columns, at / columns});
    error = std::max(error, distance(glm::dvec3(got[at]), expected));
  }
  CHECK(error < 5e-7);

  const int half = picture.size.y / 2;
  CHECK(
      std::ranges::equal(vertices_of(surface, half), std::span(got).subspan(half * 1L * columns)));
  Stream<PaddedVec3> padded(surface.grid);
  height_field(upload(picture), options, padded);
  CHECK(std::ranges::equal(to_vector(padded), got, {}, [](PaddedVec3 v) { return packed(v); }));
  const ScopedContext on_host(Backend::cpu);
  CHECK(got == vertices_of(height_surface(upload(picture), options)));
}

}  // namespace

BACKEND_TEST("height field: each vertex is a plain loop's, at the borders too") {
  for (const glm::ivec2 size : {glm::ivec2(1, 1), {9, 1}, {1, 9}, {2, 2}, {8, 8}, {259, 37}}) {
    for (const HeightOptions options : {HeightOptions{}, {-0.7F}, {1, true}, {2, true, 0.1F}}) {
      INFO(size.x, " x ", size.y, ", scale ", options.scale);
      check_heights(noise_picture<std::uint8_t>(size, 255), options);
      check_heights(noise_picture<std::uint16_t>(size, 65535), options);
      check_heights(noise_picture<std::uint16_t>(size, 1000), options);
    }
  }
}

BACKEND_TEST("height field: a stream of 16 bits has its own white") {
  Stream<std::uint16_t> levels(2, 2);
  streamRead(levels, std::vector<std::uint16_t>(4, 65535));
  CHECK(vertices_of(height_surface(GreyView{View<const std::uint16_t>(levels)}, {}))[0].y == 1);
}

BACKEND_TEST("height field: square cells, thinning, and the wrong shape") {
  const GreyView grey = upload({{4, 2}, Array<std::uint8_t>{0, 1, 2, 3, 4, 5, 6, 8}, 8});
  CHECK(vertices_of(height_surface(grey, {.keeps_aspect = true})).back() == glm::vec3(0.5, 1, 0));
  CHECK(vertices_of(height_surface(grey, {.keeps_aspect = true}))[0] == glm::vec3(-1, 0, -0.5));
  CHECK(vertices_of(height_surface(thinned(grey, 2), {})) ==
        std::vector<glm::vec3>{{-1, 0, -1}, {0, 0.25, -1}});
  Stream<glm::vec3> positions(2, 4);
  CHECK_THROWS_AS(height_field(grey, {}, positions, 1), ArgumentError);
  CHECK_THROWS_AS(height_field(grey, {}, reshaped(positions, 8)), ArgumentError);
}

BACKEND_TEST("height field: a file written in bands has the wave, its normals and its cells") {
  const TemporaryFolder folder;
  const Shape grid(130, 9000);
  write_surface(folder / "a.ply", wave_surface(grid, 0.3, 0.2F), MeshFormat::ply, true);
  const Mesh mesh = read_mesh(folder / "a.ply").mesh;
  REQUIRE(std::cmp_equal(mesh.vertex_count(), grid.size()));
  double place_error = 0;
  double normal_error = 0;
  for (std::int64_t at = 0; at < grid.size(); at += 7) {
    const Index cell = grid.index(at);
    const glm::dvec2 place = 2.0 * glm::dvec2(cell.x, cell.y) / glm::dvec2(grid.x, grid.y) - 1.0;
    const glm::dvec2 sine = sin(4.0 * place + 0.3);
    const glm::dvec2 cosine = cos(4.0 * place + 0.3);
    place_error = std::max(
        place_error, distance(mesh.position(at), {place.x, 0.1 * sine.x * cosine.y, place.y}));
    if (cell.y == 0 || cell.y == grid.y - 1) continue;
    const glm::dvec3 up(-0.4 * cosine.x * cosine.y, 1, 0.4 * sine.x * sine.y);
    normal_error = std::max(normal_error, distance(glm::dvec3(mesh.normals[at]), normalize(up)));
  }
  CHECK(place_error < 3e-7);
  CHECK(normal_error < 2e-3);

  // Each cell has two triangles that face up, and share its diagonal.
  REQUIRE(mesh.triangles.size() == std::size_t{2} * 129 * 8999);
  int wrong = 0;
  for (unsigned cell = 0; cell < 129 * 8999; ++cell) {
    const Triangle corner(cell + cell / 8999);
    wrong += mesh.triangles[2UL * cell] != corner + Triangle(0, 9000, 1) ? 1 : 0;
    wrong += mesh.triangles[2UL * cell + 1] != corner + Triangle(1, 9000, 9001) ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(cross(mesh.position(9000) - mesh.position(0), mesh.position(1) - mesh.position(0)).y > 0);
}
