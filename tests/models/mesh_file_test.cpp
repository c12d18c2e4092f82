#include "models/mesh_text.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>
#include <random>

// What holds for every format.

namespace rill::test {
namespace {

using enum MeshFormat;

constexpr std::array readable{ply, ply_big_endian, ply_ascii, obj, stl, stl_ascii, off};
constexpr std::array writable{ply, ply_big_endian, ply_ascii, obj, stl, stl_ascii, off, brook_text};

std::vector<glm::dvec3> corners_of(const Mesh& mesh) {
  std::vector<glm::dvec3> corners;
  for (const Triangle triangle : mesh.triangles)
    for (int at = 0; at < 3; ++at) corners.push_back(mesh.position(triangle[at]));
  return corners;
}

// Vertices and triangles [first, last) of a strip with every kind of value.
Mesh strip_piece(unsigned first, unsigned last) {
  const unsigned count = last - first;
  Array<glm::vec3> positions(count);
  Array<std::int32_t> groups(count);
  Mesh mesh{{}, Array<Triangle>(count), Array<glm::vec3>(count), Array<Texcoords>(count)};
  for (unsigned at = 0; at < count; ++at) {
    const unsigned number = first + at;
    positions[at] = mesh.normals[at] = {number / 3.0, number % 2, -1e-3};
    mesh.triangles[at] = {number / 2, number / 3, number};
    mesh.texcoords[at].fill(positions[at]);
    groups[at] = static_cast<std::int32_t>(number / 1000 % 3);
  }
  mesh.positions = positions;
  mesh.vertex_attributes = mesh.face_attributes = {{"group", groups, {"a", "b"}}};
  return mesh;
}

std::string size_refusal(const std::filesystem::path& path, const MeshOutline& outline,
                         MeshFormat format) {
  try {
    const MeshWriter writer(path, outline, format);
  } catch (const SizeError& error) {
    return std::string(error.what()).substr(path.string().size() + 2);
  }
  return "accepted";
}

// Stands in for a full disk.
struct FileSizeLimit {
  rlimit before{};
  sighandler_t handler = std::signal(SIGXFSZ, SIG_IGN);

  explicit FileSizeLimit(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit limit{bytes, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
  }
};

TEST_CASE("mesh files: the ending picks the format") {
  CHECK(output_format("a.OBJ") == obj);
  CHECK(output_format("a.Stl") == stl);
  CHECK(output_format("a.stl", true) == stl_ascii);
  CHECK(output_format("a.obj/b.1", true) == ply_ascii);
  CHECK_THROWS_AS(output_format("a.GLB"), ArgumentError);
  CHECK(read_mesh_bytes("4 0\n0 0 0\n0 0 1\n0 1 0\n1 0 0\n", "in.OFF").mesh.vertex_count() == 4);
}

TEST_CASE("mesh files: with no ending, the contents pick it") {
  const Mesh mesh = strip_piece(0, 20'000);
  for (const MeshFormat format : readable) {
    INFO(format_name(format));
    const MeshFile file = read_mesh_bytes(written(mesh, format), "in");
    CHECK(file.format == format);
    CHECK(!file.mesh.is_double());
    CHECK((corners_of(file.mesh) == corners_of(mesh)));
    CHECK(file.notes.empty());
  }
}

TEST_CASE("mesh files: an empty mesh reads back") {
  const TemporaryFolder folder;
  for (const char* name : {"a.ply", "a.obj", "a.stl", "a.off"}) {
    write_mesh(folder / name, {});
    CHECK(read_mesh(folder / name).mesh == Mesh{});
  }
}

TEST_CASE("mesh files: text as people save it") {
  const std::initializer_list<std::pair<std::string, std::string>> changes{
      {"\n", "\r\n"}, {"\n", "\r"},      {"\n", "\r\r\n"}, {"\n", " \n\n\t"},
      {" ", " \t"},   {"1.5", "+15E-1"}, {"1.5", "1,5"}};
  for (const MeshFormat format : {obj, stl_ascii, off}) {
    const std::string text = written(tetrahedron_mesh(), format);
    Lines variants{"\xef\xbb\xbf" + text, text.substr(0, text.size() - 1)};
    for (const auto& [from, to] : changes) variants.push_back(replaced(text, from, to));
    for (const std::string& variant : variants) {
      INFO(variant);
      CHECK(corners_of(read_mesh_bytes(variant, "in").mesh) == corners_of(tetrahedron_mesh()));
    }
  }
}

TEST_CASE("mesh files: numbers are rounded as the standard library rounds them") {
  std::mt19937_64 random(1);
  std::string lines;
  std::vector<float> singles;
  std::vector<double> doubles;
  for (int at = 0; at < 30'000; ++at) {
    // Halfway between two floats is where a short cut through doubles would go wrong.
    const float low = std::ldexp(static_cast<float>(random() % (1 << 24)), at % 160 - 100);
    const double value = (at % 2 == 0 ? 0.5 : -0.5) * (double{low} + std::nextafter(low, 1e38f));
    const int digits = static_cast<int>(random() % 18);
    const std::string word =
        at % 3 == 0 ? fmt::format("{:.{}f}", value, digits) : fmt::format("{:.{}e}", value, digits);
    lines += fmt::format("0 0 0 {0} {0}\n", word);
    singles.push_back(std::stof(word));
    doubles.push_back(std::stod(word));
  }
  const Mesh mesh =
      read_mesh_bytes(
          "ply\nformat ascii 1.0\nelement vertex 30000\nproperty float x\nproperty float y\n"
          "property float z\nproperty float a\nproperty double b\nend_header\n" +
          lines)
          .mesh;
  CHECK(mesh.vertex_attributes ==
        std::vector<Attribute>{{"a", Array<float>(singles)}, {"b", Array<double>(doubles)}});
}

TEST_CASE("mesh files: text is double only where floats would lose the shape") {
  const Mesh far = read_mesh(case_file("georeferenced.ply")).mesh;
  for (const MeshFormat format : {obj, off})
    CHECK(geometry_of(read_mesh_bytes(written(far, format), "in").mesh) == geometry_of(far));
  CHECK(!read_mesh_bytes("v 0.1234567890123 0 0\nv 1 1 1\n", "in").mesh.is_double());
  CHECK(!read_mesh_bytes("v 100000.1 0 0\nv 100001 1 1\n", "in").mesh.is_double());
  CHECK(read_mesh_bytes("v 1e300 0 0\nv -1e300 1 1\n", "in").mesh.is_double());
  CHECK(not_written(outline_of(geometry_of(far)), stl) == Lines{"double precision"});
}

TEST_CASE("mesh files: what a format has no place for is named") {
  const MeshOutline outline = outline_of(dressed_mesh());
  CHECK(not_written(outline, ply) == Lines{"names of face material", "material file names"});
  CHECK(not_written(outline, obj) == Lines{"vertex s", "vertex t", "texture file names"});
  CHECK(not_written(outline, off) ==
        Lines{"texture coordinates", "face material", "texture file names", "material file names"});
  CHECK(not_written(outline, stl).size() == 11);
}

TEST_CASE("mesh files: BrookGPU's text") {
  CHECK(written({Array<glm::vec3>{{0, 1.0 / 3, -2}, {1e6, 0.9996, 0}}, {{1, 0, 1}}}, brook_text) ==
        "3\n1000000.000, 1.000, 0.000\n0.000, 0.333, -2.000\n1000000.000, 1.000, 0.000\n");
}

TEST_CASE("mesh writer: the bytes do not depend on the pieces") {
  const std::array cuts{0U, 1U, 1U, 1000U, 1500U, 19'999U, 20'000U};
  const Mesh whole = strip_piece(0, cuts.back());
  const TemporaryFolder folder;
  for (const MeshFormat format : writable) {
    INFO(format_name(format));
    std::vector<double> shares;
    MeshWriter writer(folder / "out", outline_of(whole), format,
                      [&](double share) { shares.push_back(share); });
    for (std::size_t at = 1; at < cuts.size(); ++at)
      writer.write_vertices(strip_piece(cuts[at - 1], cuts[at]));
    for (std::size_t at = 1; at < cuts.size(); ++at)
      writer.write_triangles(strip_piece(cuts[at - 1], cuts[at]));
    writer.commit();
    CHECK((read_bytes(folder / "out") == written(whole, format)));
    CHECK(std::ranges::is_sorted(shares));
    CHECK(shares.back() == 1);
  }
}

TEST_CASE("mesh writer: pieces must match the outline") {
  Mesh mesh = dressed_mesh();
  MeshWriter writer("/dev/null", outline_of(mesh), ply);
  CHECK_THROWS_AS(writer.write_triangles(mesh), ArgumentError);
  CHECK_THROWS_AS(writer.write_vertices(geometry_of(mesh)), ArgumentError);
  writer.write_vertices(mesh);
  CHECK_THROWS_AS(writer.write_vertices(mesh), ArgumentError);
  CHECK_THROWS_AS(writer.commit(), ArgumentError);

  mesh.triangles[0].x = 4;
  CHECK_THROWS_AS(written(mesh, stl), ArgumentError);
  mesh.normals = {{0, 0, 1}};
  CHECK_THROWS_AS(written(mesh, ply), ArgumentError);
}

TEST_CASE("mesh writer: what cannot fit is refused at once") {
  const TemporaryFolder folder;
  constexpr std::int64_t billion = 1'000'000'000;
  CHECK(size_refusal(folder / "out", {{}, 3, 5 * billion}, stl) ==
        "5,000,000,000 triangles would take 250.0 GB as binary STL, but that format holds at most "
        "4,294,967,295");
  CHECK(
      size_refusal("/dev/null", {{}, 5 * billion, 1}, ply).ends_with("the limit is 4,294,967,295"));
  CHECK(size_refusal(folder / "out", {{}, 3, billion * billion}, obj)
            .ends_with("is free on the disk"));
  CHECK(size_refusal("/dev/null", {{}, 3, billion * billion}, obj) == "accepted");
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("mesh writer: the size that it asks for is exact in binary, and never too much") {
  const TemporaryFolder folder;
  Mesh mesh = dressed_mesh();
  for (const MeshFormat format : writable) {
    const std::size_t size = written(mesh, format).size();
    const auto refusal_within = [&](std::size_t bytes) {
      const FileSizeLimit limit(bytes);
      return size_refusal(folder / "out", outline_of(mesh), format);
    };
    CHECK(refusal_within(size) == "accepted");
    if (format == ply || format == stl) CHECK(refusal_within(size - 1).ends_with("(ulimit -f)"));
  }
}

TEST_CASE("mesh writer: a job that fails or is stopped keeps the older file") {
  const TemporaryFolder folder;
  const auto path = folder.write("out", "old");
  const Mesh mesh = strip_piece(0, 60'000);
  const auto write_within = [&](std::size_t bytes) {
    const FileSizeLimit limit(bytes);
    write_mesh(path, mesh, obj);
  };
  CHECK_THROWS_AS(write_within(4'000'000), FileError);
  CHECK_THROWS_WITH(write_mesh(path, mesh, ply, [](double) { throw Error("stop"); }), "stop");
  CHECK(read_bytes(path) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("mesh writer: counts past 2^31") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const MeshWriter writer("/dev/fd/" + std::to_string(ends[1]), {{}, 3'000'000'000, 6'000'000'000},
                          ply);
  std::string header(1000, ' ');
  header.resize(read(ends[0], header.data(), header.size()));
  CHECK(header.ends_with("face 6000000000\nproperty list uchar uint vertex_indices\nend_header\n"));
  for (const int end : ends) close(end);

  const Mesh high{{}, {{0, 2'147'483'648, 4'294'967'294}}};
  CHECK(written(high, obj).ends_with("f 1 2147483649 4294967295\n"));
  CHECK(written(high, ply_ascii).ends_with("3 0 2147483648 4294967294\n"));
}

}  // namespace
}  // namespace rill::test

TEST_CASE("mesh files: OFF keeps float colours on any scale, and STL refuses what it would ruin") {
  const rill::test::TemporaryFolder folder;
  rill::Mesh mesh{rill::Array<glm::dvec3>{{6e5, 5e6, 0}, {6e5 + 1, 5e6, 0}, {6e5, 5e6 + 1, 0}},
                  {{0, 1, 2}}};
  for (const char* name : {"red", "green", "blue", "alpha"}) {
    mesh.vertex_attributes.push_back({name, rill::Array<float>{200, 127.5, 0.25}});
  }
  rill::write_mesh(folder / "a.off", mesh);
  CHECK(rill::read_mesh(folder / "a.off").mesh.vertex_attributes == mesh.vertex_attributes);
  CHECK_THROWS_WITH(rill::write_mesh(folder / "a.stl", mesh), doctest::Contains("keep doubles"));
  CHECK_FALSE(std::filesystem::exists(folder / "a.stl"));
}
