#include "models/mesh_text.hpp"

#include <doctest/doctest.h>

namespace rill::test {
namespace {

using namespace std::string_literals;

std::string binary_tetrahedron() { return written(tetrahedron_mesh(), MeshFormat::ply); }

TEST_CASE("ply errors: what is not a PLY file is named") {
  CHECK(refusal_of("") == "the file is empty");
  CHECK(refusal_of("solid cube\n") == R"(line 1: not a PLY file: it starts with "solid cube")");
  CHECK(refusal_of("\x1b[2J\xff") == R"(line 1: not a PLY file: it starts with "\x1b[2J\xff")");
  CHECK(refusal_of("\x1f\x8b\x08") == "the file is compressed with gzip; unpack it first");
  CHECK(refusal_of("\xff\xfep\0l\0y\0"s) == "the file is UTF-16 text; save it as ASCII or UTF-8");
  CHECK(refusal_of_file("/dev/zero").starts_with("line 1: not a PLY, OBJ, STL or OFF file"));

  const TemporaryFolder folder;
  CHECK(refusal_of_file(folder.path()) == "cannot read: Is a directory");
  CHECK(refusal_of_file(folder / "missing.ply") == "cannot read: No such file or directory");
}

TEST_CASE("ply errors: bad headers") {
  check_refusals(
      tetrahedron_text,
      {
          {"ascii", "binary",
           R"(line 2: the format is "binary", not ascii, binary_little_endian or binary_big_endian)"},
          {"format ascii 1.0\n", "", "line 8: the header has no format line"},
          {"end_header\n", "", "line 9: the header stops without an end_header line"},
          {"vertex 4", "vertex -4", R"(line 3: "-4" is not a possible count for element "vertex")"},
          {"vertex 4", "vertex 4,000",
           R"(line 3: "4,000" is not a possible count for element "vertex")"},
          {"element vertex 4\n", "", "line 3: a property comes before any element"},
          {"element face", "element vertex", "line 7: there is a second vertex element"},
          {"float y", "real y", R"(line 5: "real" is not a PLY type)"},
          {"float y", "float", "line 5: the property has no name"},
          {"float y", "float x", "line 5: there is a second x property"},
          {"float z", "float w", "line 3: element vertex has no property z"},
          {"float z", "list uchar float z", "line 6: z must not be a list"},
          {"list uchar int", "int", "line 8: vertex_indices must be a list"},
          {"vertex_indices", "corners", "line 7: element face has no property vertex_indices"},
      });
}

TEST_CASE("ply errors: bad text values") {
  check_refusals(
      tetrahedron_text,
      {
          {"1.5", "nan", "line 11: vertex 1 has x = nan, which is not finite"},
          {"100", "-inf", "line 13: vertex 3 has z = -inf, which is not finite"},
          {"1.5", "1e39", R"(line 11: vertex 1 has "1e39", which is out of range for its type)"},
          {"1.5", "1.#QNAN", R"(line 11: vertex 1 has "1.#QNAN" where a number should be)"},
          {"1.5", "1,000.5", R"(line 11: vertex 1 has "1,000.5" where a number should be)"},
          {"1.5 0 0", "1,0,0", R"(line 11: vertex 1 has "1,0,0" where a number should be)"},
          {"1.5 0 0", "1.5 0", "line 11: vertex 1 has fewer values than the header calls for"},
          {"3 1 3 2", "3 1 3", "line 16: face 2 has fewer values than the header calls for"},
          {"3 1 3 2", "3 1 -1 2", "line 16: face 2 uses index -1, but there are 4 vertices"},
          {"3 1 3 2", "3 1 4294967296 2",
           "line 16: face 2 uses index 4294967296, but there are 4 vertices"},
          {"3 1 3 2", "3 1 2.5 2", "line 16: face 2 has 2.5 where a count or an index should be"},
          {"3 1 3 2", "-3 1 3 2", "line 16: face 2 has a list of length -3"},
      });
}

TEST_CASE("ply errors: bad binary values") {
  check_refusals(
      binary_tetrahedron(),
      {
          {"\xc0\x3f", "\xc0\x7f", "byte 185: vertex 1 has x = nan, which is not finite"},
          {"\3\2\0\0\0"s, "\3\4\0\0\0"s, "byte 261: face 3 uses index 4, but there are 4 vertices"},
      });
}

TEST_CASE("ply errors: lines are counted whatever ends them") {
  for (const char* end : {"\r", "\r\n"})
    CHECK(refusal_of(replaced(replaced(tetrahedron_text, "1.5", "x"), "\n", end))
              .starts_with("line 11:"));
}

TEST_CASE("ply errors: absurd counts allocate nothing") {
  check_refusals(
      tetrahedron_text,
      {
          {"face 4", "face 9223372036854775807",
           "line 18: the data ends inside face 4 (counting from 0) of 9223372036854775807"},
          {"vertex 4", "vertex 4000000000",
           "line 18: the data ends inside vertex 8 (counting from 0) of 4000000000"},
      });
  check_refusals(binary_tetrahedron(),
                 {
                     {"vertex 4", "vertex 4000000000",
                      "byte 278: the data ends inside vertex 8 (counting from 0) of 4000000000"},
                 });
}

TEST_CASE("ply errors: a file cut anywhere is refused") {
  const std::string text = tetrahedron_text.substr(0, tetrahedron_text.size() - 1);
  for (const std::string& file : {text, binary_tetrahedron()}) {
    for (std::size_t size = 0; size < file.size(); ++size) {
      INFO(size);
      CHECK(refusal_of(file.substr(0, size)) != "accepted");
    }
  }
}

TEST_CASE("ply errors: a missing value is never taken from the next line") {
  const std::string file = read_bytes(case_file("sharp_cube.ply"));
  for (std::size_t at = file.find("end_header");
       (at = file.find(' ', at + 1)) != std::string::npos;) {
    INFO(at);
    CHECK(refusal_of(file.substr(0, at) + file.substr(file.find_first_of(" \n", at + 1))) !=
          "accepted");
  }
}

}  // namespace
}  // namespace rill::test
