#include "support/backends.hpp"
#include "support/files.hpp"

#include <rill/kernels/ifs/chaos_game.hpp>
#include <rill/kernels/ifs/expansion.hpp>

#include <numbers>
#include <numeric>

using namespace rill;
using namespace rill::test;

namespace {

Mesh expanded(const Ifs& ifs, int level) {
  const IfsExpansion expansion(ifs, level);
  Stream<glm::vec3> positions(expansion.vertex_count());
  Stream<Triangle> triangles(expansion.triangle_count());
  expansion.positions(positions);
  expansion.triangles(triangles);
  return {std::move(positions).to_array(), std::move(triangles).to_array()};
}

/// The demo's product of barycentric matrices, whose columns are the corners.
glm::dmat3 sierpinski_triangle(std::int64_t number, int level) {
  glm::dmat3 product(1);
  for (int digit = 0; digit < level; ++digit, number /= 3) {
    const glm::dmat3 identity(1);
    const glm::dvec3 kept = identity[static_cast<int>(number % 3)];
    product *= (identity + glm::dmat3(kept, kept, kept)) / 2.0;
  }
  return product;
}

/// The signed area that faces z, and the signed volume.
glm::dvec2 measures_of(const Mesh& mesh) {
  glm::dvec2 sums(0);
  for (const Triangle corners : mesh.triangles) {
    const glm::dvec3 a = mesh.position(corners.x);
    const glm::dvec3 normal = cross(mesh.position(corners.y) - a, mesh.position(corners.z) - a);
    sums += glm::dvec2(normal.z / 2, dot(a, normal) / 6);
  }
  return sums;
}

std::uint64_t total_of(std::span<const std::uint64_t> counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

}  // namespace

BACKEND_TEST("ifs: Sierpinski's triangles are the demo's, exactly and in its order") {
  for (const int level : {0, 1, 2, 5, 10}) {
    const Mesh mesh = expanded(built_in_ifs("sierpinski"), level);
    REQUIRE(std::ssize(mesh.triangles) == std::lround(std::pow(3, level)));
    int wrong = 0;
    for (int at = 0; at < std::ssize(mesh.triangles); ++at) {
      const Triangle t = mesh.triangles[at];
      const glm::dmat3 corners(mesh.position(t.x), mesh.position(t.y), mesh.position(t.z));
      wrong += corners != sierpinski_triangle(at, level) ? 1 : 0;
    }
    CHECK_MESSAGE(wrong == 0, level);
  }
}

BACKEND_TEST("ifs: any piece comes from its number alone") {
  const IfsExpansion vast(built_in_ifs("sierpinski"), 23);
  Stream<glm::vec3> corners(3);
  for (const std::int64_t piece : {std::int64_t{0}, std::int64_t{1} << 35, vast.pieces() - 1}) {
    vast.positions(corners, piece);
    const std::vector<glm::vec3> got = to_vector(corners);
    CHECK(glm::dmat3(got[0], got[1], got[2]) == sierpinski_triangle(piece, 23));
  }
  CHECK_THROWS_AS(vast.positions(corners, vast.pieces()), ArgumentError);
  CHECK_THROWS_AS(vast.positions(corners.domain(0, 2)), ArgumentError);

  // A range has the bits that the CPU gives the whole, and touches nothing beside it.
  const Ifs fern = built_in_ifs("fern");
  const Mesh whole = [&] {
    const ScopedContext on_host(Backend::cpu);
    return expanded(fern, 8);
  }();
  const auto& all = std::get<Array<glm::vec3>>(whole.positions);
  for (const auto& [first, count] : {std::pair{0, 65536}, {1, 1}, {63, 2}, {777, 40'001}, {9, 0}}) {
    std::vector expected(4 * count + 2, glm::vec3(-7));
    Stream<glm::vec3> padded = to_stream(expected);
    IfsExpansion(fern, 8).positions(padded.domain(1, 4 * count + 1), first);
    std::copy_n(all.begin() + std::int64_t{4} * first, 4 * count, expected.begin() + 1);
    CHECK_MESSAGE(to_vector(padded) == expected, first);
  }
}

BACKEND_TEST("ifs: a mesh's copies are where the maps take it, and face outwards") {
  Ifs ifs{"skew",
          {{{0.5, 0.1, 0, -0.2, 0.4, 0.1, 0, 0.2, 0.6}, {1, 2, 3}},
           {{-0.3, 0, 0.2, 0, 0.5, 0, 0.1, 0.1, 0.4}, {-2, 0, 1}},
           {glm::dmat3(-0.4), {0, 1, -1}}}};
  ifs.seed = box_seed({0, 0, 0}, {1, 2, 3});
  const Mesh mesh = expanded(ifs, 4);
  std::vector<glm::dvec3> points(8);
  for (int at = 0; at < 8; ++at) points[at] = ifs.seed.position(at);
  double volume = 6;
  for (int level = 0; level < 4; ++level) {
    std::vector<glm::dvec3> next;
    for (auto piece = points.begin(); piece != points.end(); piece += 8) {
      for (const IfsMap& map : ifs.maps) std::transform(piece, piece + 8, back_inserter(next), map);
    }
    points = next;
    volume *= -determinant(ifs.maps[2].linear) - determinant(ifs.maps[1].linear) +
              determinant(ifs.maps[0].linear);
  }
  REQUIRE(mesh.vertex_count() == points.size());
  double error = 0;
  for (std::size_t at = 0; at < points.size(); ++at) {
    error = std::max(error, distance(mesh.position(at), points[at]));
  }
  CHECK(error < 1e-6);
  CHECK(measures_of(mesh).y / volume == doctest::Approx(1).epsilon(1e-4));
}

BACKEND_TEST("ifs: the built-in systems have their areas and volumes") {
  const auto check = [](const std::string& name, int measure, double seed, double each_level) {
    const double got = measures_of(expanded(built_in_ifs(name), 3))[measure];
    CHECK_MESSAGE(got / (seed * std::pow(each_level, 3)) == doctest::Approx(1).epsilon(1e-5), name);
  };
  check("sierpinski", 0, 0.5, 0.75);
  check("carpet", 0, 1, 8.0 / 9);
  check("koch", 0, std::numbers::sqrt3 / 12, 4.0 / 9);
  check("dragon", 0, 0.5, 1);
  check("fern", 0, 0.2212, 0.64 + 0.29 * 0.36 + 0.29 * 0.38);
  check("tetrahedron", 1, std::sqrt(6.0) / 4, 0.5);
  check("menger", 1, 1, 20.0 / 27);

  // Without a seed, the attractor's outline stands in.
  for (const std::string name : {"sierpinski", "carpet", "koch", "menger"}) {
    Ifs ifs = built_in_ifs(name);
    const glm::dvec2 expected = measures_of(std::exchange(ifs.seed, {}));
    CHECK_MESSAGE(distance(measures_of(expanded(ifs, 0)), expected) < 1e-5, name);
  }
}

BACKEND_TEST("ifs: a file written in batches has the pieces and their maps' colours") {
  const TemporaryFolder folder;
  const Ifs ifs = built_in_ifs("sierpinski");
  write_expansion(folder / "a.ply", {ifs, 12}, MeshFormat::ply);
  Mesh read = read_mesh(folder / "a.ply").mesh;
  for (const int piece : {0, 1, 2, 400'000, 531'440}) {
    for (int channel = 0; channel < 3; ++channel) {
      CHECK(read.vertex_attributes.at(channel)[3 * piece + 1] == map_colour(piece % 3)[channel]);
    }
  }
  read.vertex_attributes.clear();
  CHECK(read == expanded(ifs, 12));
}

BACKEND_TEST("ifs: too many pieces, or a system that diverges, is refused") {
  using doctest::Contains;
  CHECK_THROWS_WITH_AS(IfsExpansion(built_in_ifs("menger"), 15), Contains("20^15"), SizeError);
  CHECK_THROWS_AS(IfsExpansion(built_in_ifs("menger"), -1), ArgumentError);
  CHECK_THROWS_WITH(IfsExpansion(Ifs{"none", {}}, 1), Contains("no maps"));
  for (const double scale : {1.0, 1.1, 1e200}) {
    const Ifs ifs{"a", {plane_map(scale, 0, 0, 0.5, 1, 0), plane_map(-scale, 0, 0, 0.5, 0, 1)}};
    CHECK_THROWS_WITH(IfsExpansion(ifs, 2), Contains("diverges"));
    CHECK_THROWS_WITH(ChaosGame(ifs, {8, 8}), Contains("diverges"));
  }
  const Ifs on_average{"a",
                       {plane_map(0.3, 0, 0, 0.3, 1, 0, 9), plane_map(0, -1.5, 1.5, 0, 0, 1, 1)}};
  CHECK_THROWS_WITH(IfsExpansion(on_average, 2), Contains("map 2 of 2 stretches"));
  CHECK_NOTHROW(ChaosGame(on_average, {8, 8}));
}

BACKEND_TEST("chaos game: each pixel gets the share that the weights give it") {
  // Each map fills a quarter of the picture, so a pixel's place spells the last two maps.
  const std::array weights{4.0, 3.0, -1.0, 1.0};
  Ifs ifs{"quarters", {}};
  for (int at = 0; at < 4; ++at) {
    const glm::ivec2 quarter(at % 2, at / 2);
    ifs.maps.push_back(plane_map(0.5, 0, 0, 0.5, quarter.x - 0.5, 0.5 - quarter.y, weights[at]));
  }
  constexpr int points = 400'000;
  ChaosGame game(ifs, {4, 4}, 5, glm::dmat4(1));
  game.play(points);
  const std::vector<std::uint64_t> counts = to_vector(game.counts());
  for (int at = 0; at < 64; ++at) {
    const int last = at / 8 % 2 * 2 + at / 2 % 2;
    const int before = at / 4 % 2 * 2 + at % 2;
    const double share = std::max(weights[last], 0.0) * std::max(weights[before], 0.0) / 64;
    const double expected = at / 16 == last ? points * share : 0;
    CHECK_MESSAGE(
        std::abs(static_cast<double>(counts[at]) - expected) <= 5 * std::sqrt(expected) + 9, at);
  }

  // A sixteenth of the density is far more than a sixteenth as bright.
  const Picture picture = game.picture();
  const double dense = picture.at(2, 2).r - picture.at(3, 0).r;
  const double sparse = picture.at(3, 3).r - picture.at(3, 0).r;
  CHECK(dense > sparse);
  CHECK(sparse > dense / 2);
}

BACKEND_TEST("chaos game: it repeats, on any back end and however it is divided") {
  const auto played = [](std::uint64_t seed, std::initializer_list<int> batches) {
    ChaosGame game(built_in_ifs("menger"), {97, 61}, seed);
    for (const int points : batches) game.play(points);
    return std::pair(to_vector(game.counts()), game.picture());
  };
  const auto divided = played(1, {1, 0, 511, 513, 98'976});
  CHECK(total_of(divided.first) == 100'001);
  const ScopedContext on_host(Backend::cpu);
  CHECK(divided == played(1, {100'001}));
  CHECK(divided != played(2, {100'001}));
}

BACKEND_DATA_TEST("ifs: every published system expands, and fills a picture") {
  int systems = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_file("fractal/ifs"))) {
    for (const IfsEntry& entry : read_ifs(file)) {
      CAPTURE(entry.name);
      const Ifs ifs = entry.make();
      ChaosGame game(ifs, {64, 64});
      game.play(20'000);
      const std::vector<std::uint64_t> counts = to_vector(game.counts());
      CHECK(total_of(counts) == 20'000);
      CHECK(std::ssize(counts) - std::ranges::count(counts, 0) > 200);
      CHECK(measures_of(expanded(ifs, 2))[ifs.normal ? 0 : 1] > 0);
      ++systems;
    }
  }
  CHECK(systems == 45);
}
