#include "models/mesh_text.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <bit>
#include <thread>

namespace rill::test {
namespace {

// Builds the data of a file in any format, without the product's writer.
struct Data {
  MeshFormat format;
  std::string bytes;

  explicit Data(MeshFormat data_format) : format(data_format) {}

  template <class... Values>
  void record(Values... values) {
    (add(values), ...);
    if (format == MeshFormat::ply_ascii) bytes += '\n';
  }

  template <class T>
  void add(T value) {
    auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if ((format == MeshFormat::ply_big_endian) != (std::endian::native == std::endian::big))
      std::ranges::reverse(raw);
    bytes += format == MeshFormat::ply_ascii ? fmt::format("{} ", +value)
                                             : std::string(raw.begin(), raw.end());
  }

  std::string file(std::string_view elements) const {
    return fmt::format("ply\nformat {} 1.0\n{}end_header\n{}", keyword_of(format), elements, bytes);
  }
};

constexpr std::array all_formats{MeshFormat::ply_ascii, MeshFormat::ply,
                                 MeshFormat::ply_big_endian};

std::string vertex_element(int count, std::string_view type = "float") {
  return fmt::format("element vertex {0}\nproperty {1} x\nproperty {1} y\nproperty {1} z\n", count,
                     type);
}

template <class T>
void check_type(const std::string& name, bool is_double) {
  INFO(name);
  constexpr T low = std::numeric_limits<T>::lowest();
  constexpr T high = std::numeric_limits<T>::max();
  for (const MeshFormat format : all_formats) {
    Data data{format};
    data.record(T{2}, T{9}, T{9}, T{3}, T{2}, T{0}, T{1}, T{9});
    for (const T z : {T{1}, T{2}, T{3}}) data.record(low, high, z);
    const MeshFile file = read_mesh_bytes(data.file(fmt::format(
        "element face 1\nproperty list {0} {0} before\nproperty list {0} {0} vertex_indices\n"
        "property {0} after\n{1}",
        name, vertex_element(3, name))));
    CHECK(file.mesh.is_double() == is_double);
    CHECK(file.mesh.position(2) == glm::dvec3(low, high, 3));
    CHECK(file.mesh.triangles == Array<Triangle>{{2, 0, 1}});
    CHECK(file.notes.empty());
  }
}

TEST_CASE("ply read: every type in every place and format") {
  for (const char* name : {"char", "int8"}) check_type<std::int8_t>(name, false);
  for (const char* name : {"uchar", "uint8"}) check_type<std::uint8_t>(name, false);
  for (const char* name : {"short", "int16"}) check_type<std::int16_t>(name, false);
  for (const char* name : {"ushort", "uint16"}) check_type<std::uint16_t>(name, false);
  for (const char* name : {"int", "int32"}) check_type<std::int32_t>(name, true);
  for (const char* name : {"uint", "uint32"}) check_type<std::uint32_t>(name, true);
  for (const char* name : {"float", "float32"}) check_type<float>(name, false);
  for (const char* name : {"double", "float64"}) check_type<double>(name, true);
  check_type<std::int64_t>("int64", true);
  check_type<std::uint64_t>("uint64", true);
}

TEST_CASE("ply read: text as people save it") {
  const std::initializer_list<std::pair<std::string, std::string>> changes{
      {"\n", "\r\n"},
      {"\n", "\r"},
      {"\n", "\r\r\n"},
      {"\n", "\n\n"},
      {"\n", " \t\n  "},
      {" ", "\t"},
      {" ", "   "},
      {"ply", "\xef\xbb\xbfply"},
      {"ply", "\nPLY"},
      {"3 2 3 0\n", "3 2 3 0"},
      {"float x", "FLOAT X"},
      {"1.5", "+1.5"},
      {"1.5", "015E-1"},
      {"-0.25", "-.25"},
      {"100", "100."},
      {"0 0 0\n", "1e-50 0 1e-400\n"},
      {"3 0 1 2", "3.0 +0 1.000e+00 002"},
      {"end_header", "element nothing 9000000000000000000\nend_header"}};
  for (const auto& change : changes) {
    INFO(change.second);
    const MeshFile file = read_mesh_bytes(replaced(tetrahedron_text, change.first, change.second));
    CHECK(file.mesh == tetrahedron_mesh());
    CHECK(file.notes.empty());
  }
}

TEST_CASE("ply read: what is read past is noted") {
  const auto check = [](const std::string& text, const std::string& note) {
    const MeshFile file = read_mesh_bytes(text);
    CHECK(file.mesh == tetrahedron_mesh());
    REQUIRE(file.notes.size() == 1);
    CHECK(file.notes[0] == note);
  };
  const std::string& text = tetrahedron_text;
  const std::string wrapped = "line 10: the records are not one to a line; ignored the line ends";
  check(replaced(text, "\n3 ", " 3\n"), wrapped);
  check(replaced(text, "\n3 ", " 3 "), wrapped);
  check(replaced(text, "100", "100 7"),
        "line 13: ignored values beyond those that the header calls for");
  check(text + "3 0 1 2\n", "line 18: ignored what follows the last element");
  check(replaced(text, "1.0\n", "1.0\nBy \a\n"),
        R"(line 3: ignored header lines that are not PLY, first "By \x07")");
  check(replaced(text, "face 4", "face 6") + "2 0 1\n0\n",
        "dropped 2 faces of fewer than three corners");
}

TEST_CASE("ply read: comments keep their bytes") {
  const std::string comments =
      "1.0\ncomment  TextureFile a b.png \ncomment\ncomment caf\xe9\nobj_info 1\n";
  const MeshFile file = read_mesh_bytes(replaced(tetrahedron_text, "1.0\n", comments));
  CHECK(file.mesh.annotations == Annotations{{"a b.png"}, {}, {"", "caf\xe9"}});
  CHECK(file.not_read == Lines{"obj_info"});
}

TEST_CASE("ply read: one line end separates the header from binary data") {
  const std::string header = Data{MeshFormat::ply}.file(vertex_element(1, "uchar"));
  for (const char* end : {"\n", "\r", "\r\n", " \n"}) {
    const std::string start = replaced(header, "\n", end);
    CHECK(read_mesh_bytes(start + "\n\r ").mesh.position(0) == glm::dvec3(10, 13, 32));
    CHECK(read_mesh_bytes(start + "\r\n ").mesh.position(0) == glm::dvec3(13, 10, 32));
    CHECK(read_mesh_bytes(start + "abcde").notes ==
          Lines{fmt::format("byte {}: ignored 2 bytes after the last element", start.size() + 3)});
  }
}

TEST_CASE("ply read: strips restart, and drop the triangles that join them") {
  const std::string strips =
      "element tristrips 1\nproperty list int uint vertex_indices\nend_header";
  const std::string text =
      replaced(tetrahedron_text, "end_header", strips) + "11 0 1 2 2 3 1 4294967295 3 2 1 0\n";
  const Array<Triangle> triangles = read_mesh_bytes(text).mesh.triangles;
  CHECK(Array<Triangle>(std::span(triangles).subspan(4)) ==
        Array<Triangle>{{0, 1, 2}, {3, 2, 1}, {3, 2, 1}, {1, 2, 0}});
}

// Points on a parabola, so that faces are convex. Large enough to be read in many blocks.
struct Ribbon {
  static constexpr unsigned count = 40'000;
  std::string file;
  Mesh mesh;

  Ribbon(MeshFormat format, unsigned quad_spacing) {
    Data data{format};
    Array<glm::dvec3> positions(count + 3);
    for (unsigned at = 0; at < count + 3; ++at) {
      positions[at] = {at, at * at, 0.5};
      data.record(positions[at].x, positions[at].y, positions[at].z);
    }
    std::vector<Triangle> triangles;
    for (unsigned at = 0; at < count; ++at) {
      triangles.emplace_back(at, at + 1, at + 2);
      if ((at + 1) % quad_spacing == 0) {
        triangles.emplace_back(at, at + 2, at + 3);
        data.record(4, at, at + 1, at + 2, at + 3);
      } else {
        data.record(3, at, at + 1, at + 2);
      }
    }
    file = data.file(fmt::format("{}element face {}\nproperty list int int vertex_indices\n",
                                 vertex_element(count + 3, "double"), count));
    mesh = {positions, Array<Triangle>(triangles)};
  }
};

TEST_CASE("ply read: large files, whether or not their records are alike") {
  for (const MeshFormat format : all_formats) {
    for (const unsigned quad_spacing : {1U, 7U, 25'000U, 100'000U}) {
      const Ribbon ribbon(format, quad_spacing);
      CHECK(read_mesh_bytes(ribbon.file).mesh == ribbon.mesh);
    }
  }
}

TEST_CASE("ply read: large text with uneven lines") {
  const Ribbon ribbon(MeshFormat::ply_ascii, 7);
  for (const char* end : {"\r", "\r\n", "\n\n", "\n \t"})
    CHECK(read_mesh_bytes(replaced(ribbon.file, "\n", end)).mesh == ribbon.mesh);

  const MeshFile edited =
      read_mesh_bytes(replaced(ribbon.file, "\n30000 900000000 0.5", "\n\n30000 900000000 0,5"));
  CHECK(edited.mesh == ribbon.mesh);
  CHECK(edited.notes == Lines{"line 30011: read commas as decimal marks"});
}

TEST_CASE("ply read: of many errors in a large file, the first is reported") {
  const Ribbon ribbon(MeshFormat::ply_ascii, 7);
  CHECK(refusal_of(replaced(ribbon.file, "9999 ", "9999x ")) ==
        R"(line 10009: vertex 9999 has "9999x" where a number should be)");
}

TEST_CASE("ply read: from a pipe") {
  const Ribbon ribbon(MeshFormat::ply, 7);
  const TemporaryFolder folder;
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  const std::jthread writer([&] { folder.write("pipe", ribbon.file); });
  CHECK(read_mesh(folder / "pipe").mesh == ribbon.mesh);
}

}  // namespace
}  // namespace rill::test
