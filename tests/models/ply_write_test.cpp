#include "models/mesh_text.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <bit>
#include <random>

namespace rill::test {
namespace {

using namespace std::string_literals;

// Random bits, so that every exponent and every length of text turns up.
template <class Real, class Bits>
Mesh random_mesh(std::size_t count) {
  std::mt19937_64 random(count);
  const auto coordinate = [&] {
    const auto value = std::bit_cast<Real>(static_cast<Bits>(random()));
    return std::isfinite(value) ? value : std::numeric_limits<Real>::lowest();
  };
  Array<Vec3<Real>> positions(count);
  Array<Triangle> triangles(count);
  for (auto& position : positions) position = {coordinate(), coordinate(), coordinate()};
  for (auto& triangle : triangles)
    triangle = {random() % count, random() % count, random() % count};
  return {std::move(positions), std::move(triangles)};
}

TEST_CASE("ply write: the bytes of each format") {
  CHECK(written(tetrahedron_mesh(), MeshFormat::ply_ascii) == tetrahedron_text);

  const Mesh mesh{Array<glm::vec3>{{1, -2, 0}, {0, 0, 0}}, {{0, 1, 0}}};
  const std::string elements =
      " 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n"
      "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
  const std::string zeros(16, '\0');
  CHECK(written(mesh, MeshFormat::ply) == "ply\nformat binary_little_endian" + elements +
                                              "\0\0\x80\x3f\0\0\0\xc0"s + zeros +
                                              "\3\0\0\0\0\1\0\0\0\0\0\0\0"s);
  CHECK(written(mesh, MeshFormat::ply_big_endian) == "ply\nformat binary_big_endian" + elements +
                                                         "\x3f\x80\0\0\xc0\0\0\0"s + zeros +
                                                         "\3\0\0\0\0\0\0\0\1\0\0\0\0"s);
}

TEST_CASE("ply write: text has the fewest digits that read back") {
  CHECK(written({Array<glm::vec3>{{0.1, 1.0 / 3, 1e-20}}, {}}, MeshFormat::ply_ascii)
            .ends_with("\n0.1 0.33333334 1e-20\n"));
  CHECK(written({Array<glm::dvec3>{{0.1, 5432109.876, -2}}, {}}, MeshFormat::ply_ascii)
            .ends_with("\n0.1 5432109.876 -2\n"));
}

TEST_CASE("ply write: integers of every length") {
  for (unsigned power = 1; power <= 1'000'000'000; power *= 10) {
    const Triangle triangle(power - 1, power, 1'234'567'890 % power);
    CHECK(written({{}, {triangle}}, MeshFormat::ply_ascii)
              .ends_with(fmt::format("\n3 {} {} {}\n", triangle.x, triangle.y, triangle.z)));
  }
}

TEST_CASE("ply write: every mesh reads back exactly") {
  using enum MeshFormat;
  for (const std::size_t count : {0, 1, 16'384, 16'385, 140'000}) {
    INFO(count);
    for (const Mesh& mesh :
         {random_mesh<float, std::uint32_t>(count), random_mesh<double, std::uint64_t>(count)}) {
      for (const MeshFormat format : {ply_ascii, ply, ply_big_endian}) {
        const MeshFile file = read_mesh_bytes(written(mesh, format));
        CHECK(file.format == format);
        CHECK(file.mesh == mesh);
        CHECK(file.notes.empty());
      }
    }
  }
}

}  // namespace
}  // namespace rill::test
