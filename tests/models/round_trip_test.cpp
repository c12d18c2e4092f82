// A random mesh with whatever its format has a place for reads back as it was written.

#include "models/mesh_text.hpp"
#include "support/seeds.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace rill::test {
namespace {

/// Finite, and as likely to be an extreme, a small whole number or any bits at all.
template <class T>
T any_number(Random& random) {
  using Limits = std::numeric_limits<T>;
  switch (random.below(3)) {
    case 0: return random.pick(std::array{Limits::lowest(), Limits::denorm_min(), Limits::max()});
    case 1: return static_cast<T>(random.below(100));
    default: break;
  }
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(random.bits());
  } else {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    const auto value = std::bit_cast<T>(static_cast<Bits>(random.bits()));
    return std::isfinite(value) ? value : 0;
  }
}

template <class Make>
auto array_of(std::size_t count, const Make& make) {
  Array<decltype(make())> values(count);
  std::ranges::generate(values, make);
  return values;
}

template <class T>
Array<T> any_numbers(Random& random, std::size_t count) {
  return array_of(count, [&] { return any_number<T>(random); });
}

template <class T>
Array<Vec3<T>> any_vectors(Random& random, std::size_t count) {
  return array_of(count, [&] {
    return Vec3<T>{any_number<T>(random), any_number<T>(random), any_number<T>(random)};
  });
}

Array<Texcoords> any_texcoords(Random& random, std::size_t count) {
  const auto pair = [&] { return glm::vec2{any_number<float>(random), any_number<float>(random)}; };
  return array_of(count, [&] { return Texcoords{pair(), pair(), pair()}; });
}

/// Words that mean something in one format or another.
std::string any_phrase(Random& random) {
  constexpr std::array words{"v",   "f",   "3",    "1,5",      "element",     "solid",
                             "OFF", "a#b", "%s{}", "\"it's\"", "caf\xc3\xa9", "\xe9t\xe9"};
  std::string phrase = random.pick(words);
  while (random.one_in(2)) phrase += std::string(" ") + random.pick(words);
  return phrase;
}

Lines any_phrases(Random& random) {
  Lines lines(random.below(3));
  for (std::string& line : lines) line = any_phrase(random);
  return lines;
}

/// Every vertex is used. A few meshes are large enough to be read and written by several threads.
Mesh any_geometry(Random& random) {
  const unsigned vertices =
      random.one_in(30) ? random.between(8000, 20'000) : random.between(3, 40);
  Mesh mesh{any_vectors<float>(random, vertices), Array<Triangle>(vertices + random.below(40))};
  for (unsigned face = 0; face < mesh.triangles.size(); ++face) {
    mesh.triangles[face] = {random.below(vertices), face % vertices, random.below(vertices)};
  }
  return mesh;
}

/// Text declares no precision, so these are doubles that floats could not stand for.
Array<glm::dvec3> far_points(Random& random, std::size_t count) {
  const double centre = std::pow(10, random.between(4, 12));
  return array_of(count, [&] {
    return centre + glm::dvec3{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)};
  });
}

template <std::size_t Type = 0>
Attribute::Values any_values(Random& random, std::size_t count) {
  constexpr int types_left = std::variant_size_v<Attribute::Values> - Type;
  if constexpr (types_left > 1) {
    if (!random.one_in(types_left)) return any_values<Type + 1>(random, count);
  }
  using T = std::variant_alternative_t<Type, Attribute::Values>::value_type;
  return any_numbers<T>(random, count);
}

std::vector<Attribute> any_attributes(Random& random, std::size_t count) {
  std::array names{"red", "green", "blue", "alpha", "s", "t", "list", "float", "x1", "\xc3\xa9"};
  random.shuffle(names);
  std::vector<Attribute> attributes;
  for (const char* name : std::span(names).first(random.below(6))) {
    attributes.push_back({name, any_values(random, count)});
  }
  return attributes;
}

std::vector<Attribute> any_colours(Random& random, std::size_t count, int channels, bool as_bytes) {
  constexpr std::array names{"red", "green", "blue", "alpha"};
  std::vector<Attribute> colours;
  for (const char* name : std::span(names).first(channels)) {
    if (as_bytes) {
      // If none were over 1, they would be taken for floats.
      colours.push_back({name, array_of(count, [&] {
                           return static_cast<std::uint8_t>(random.between(2, 255));
                         })});
    } else {
      colours.push_back(
          {name, array_of(count, [&] { return static_cast<float>(random.real(0, 1)); })});
    }
  }
  return colours;
}

/// The labels are numbered in the order of their first use, as a reader numbers them.
Attribute any_labels(Random& random, const std::string& name, std::size_t count) {
  Lines labels;
  const auto next = [&] {
    if (!labels.empty() && (labels.size() > 9 || !random.one_in(5))) {
      return static_cast<std::int32_t>(random.below(labels.size()));
    }
    labels.push_back(any_phrase(random) + std::to_string(labels.size()));
    return static_cast<std::int32_t>(labels.size() - 1);
  };
  const Array<std::int32_t> values = array_of(count, next);
  return {name, values, labels};
}

void check_reads_back(const Mesh& mesh, MeshFormat format, const Mesh& expected) {
  INFO(format_name(format));
  CHECK(not_written(outline_of(mesh), format) == Lines{});
  const MeshFile file = read_mesh_bytes(written(mesh, format), "in");
  CHECK(file.format == format);
  CHECK(file.notes == Lines{});
  CHECK(file.not_read == Lines{});
  CHECK(file.mesh.positions == expected.positions);
  CHECK(file.mesh.triangles == expected.triangles);
  CHECK(file.mesh.normals == expected.normals);
  CHECK(file.mesh.texcoords == expected.texcoords);
  CHECK(file.mesh.vertex_attributes == expected.vertex_attributes);
  CHECK(file.mesh.face_attributes == expected.face_attributes);
  CHECK(file.mesh.annotations == expected.annotations);
}

TEST_CASE("round trip: PLY") {
  for_each_seed(200, [](Random& random) {
    Mesh mesh = any_geometry(random);
    const std::size_t vertices = mesh.vertex_count();
    if (random.one_in(2)) mesh.positions = any_vectors<double>(random, vertices);
    if (random.one_in(2)) mesh.normals = any_vectors<float>(random, vertices);
    if (random.one_in(2)) mesh.texcoords = any_texcoords(random, mesh.triangles.size());
    mesh.vertex_attributes = any_attributes(random, vertices);
    mesh.face_attributes = any_attributes(random, mesh.triangles.size());
    mesh.annotations = {any_phrases(random), {}, any_phrases(random)};
    using enum MeshFormat;
    check_reads_back(mesh, random.pick(std::array{ply, ply_big_endian, ply_ascii}), mesh);
  });
}

TEST_CASE("round trip: OBJ") {
  for_each_seed(100, [](Random& random) {
    Mesh mesh = any_geometry(random);
    const std::size_t vertices = mesh.vertex_count();
    if (random.one_in(2)) mesh.positions = far_points(random, vertices);
    if (random.one_in(2)) mesh.normals = any_vectors<float>(random, vertices);
    if (random.one_in(2)) mesh.texcoords = any_texcoords(random, mesh.triangles.size());
    if (random.one_in(2)) mesh.vertex_attributes = any_colours(random, vertices, 3, false);
    for (const char* name : {"object", "group", "material"}) {
      if (random.one_in(2)) continue;
      mesh.face_attributes.push_back(any_labels(random, name, mesh.triangles.size()));
    }
    mesh.annotations = {{}, any_phrases(random), any_phrases(random)};
    check_reads_back(mesh, MeshFormat::obj, mesh);
  });
}

TEST_CASE("round trip: OFF") {
  for_each_seed(100, [](Random& random) {
    Mesh mesh = any_geometry(random);
    const std::size_t vertices = mesh.vertex_count();
    const bool as_bytes = random.one_in(2);
    if (random.one_in(2)) mesh.positions = far_points(random, vertices);
    if (random.one_in(2)) mesh.normals = any_vectors<float>(random, vertices);
    if (random.one_in(2)) mesh.vertex_attributes = any_colours(random, vertices, 4, as_bytes);
    if (random.one_in(2)) {
      mesh.face_attributes = any_colours(random, mesh.triangles.size(), 4, as_bytes);
    }
    if (random.one_in(2)) {
      for (const char* name : {"s", "t"}) {
        mesh.vertex_attributes.push_back({name, any_numbers<float>(random, vertices)});
      }
    }
    mesh.annotations.comments = any_phrases(random);
    check_reads_back(mesh, MeshFormat::off, mesh);
  });
}

TEST_CASE("round trip: STL gives each triangle its own vertices") {
  for_each_seed(60, [](Random& random) {
    const Mesh mesh = any_geometry(random);
    Array<glm::vec3> corners(3 * mesh.triangles.size());
    Array<Triangle> triangles(mesh.triangles.size());
    for (unsigned at = 0; at < corners.size(); ++at) {
      const int corner = static_cast<int>(at % 3);
      corners[at] = mesh.position(mesh.triangles[at / 3][corner]);
      triangles[at / 3][corner] = at;
    }
    check_reads_back(mesh, random.one_in(2) ? MeshFormat::stl : MeshFormat::stl_ascii,
                     {corners, triangles});
  });
}

}  // namespace
}  // namespace rill::test
