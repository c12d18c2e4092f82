#include "support/files.hpp"

#include <rill/models/grey_picture.hpp>
#include <rill/models/picture.hpp>
#include <rill/runtime/error.hpp>

#include <doctest/doctest.h>

using namespace rill;
using namespace rill::test;
using namespace std::string_view_literals;

namespace {

using Greys = std::vector<int>;

Greys greys_of(const GreyPicture& picture) {
  return std::visit([](const auto& all) { return Greys(all.begin(), all.end()); }, picture.levels);
}

GreyPicture decoded(std::string_view bytes) {
  const TemporaryFolder folder;
  return read_grey_picture(folder.write("picture", bytes));
}

}  // namespace

TEST_CASE("grey picture: PGM and PPM, as text and as bytes, keep every bit") {
  const auto check = [](std::string_view bytes, int white, const Greys& greys) {
    CAPTURE(bytes);
    const GreyPicture picture = decoded(bytes);
    CHECK(picture.size == glm::ivec2(2, 1));
    CHECK(picture.white == white);
    CHECK(greys_of(picture) == greys);
  };
  check("P5 2 1 255\n\n "sv, 255, {10, 32});
  check("P5\r\n2 1\r\n255\r\n\1\2"sv, 255, {1, 2});
  check("P5\n# by me\n2 1 # size\n65535\n\1\2\xff\xfe"sv, 65535, {258, 65534});
  check("P5 2 1 1023 \3\xff\0\1"sv, 1023, {1023, 1});
  check("P2\n2 1\n4095\n4095 # a\n 7"sv, 4095, {4095, 7});
  check("P3 2 1 100 100 0 0 9 9 9\n"sv, 100, {30, 9});
  check("P6 2 1 255\n\0\xff\0\0\0\xff"sv, 255, {150, 29});
  check("P6 2 1 65535\n\1\2\1\2\1\2\xff\xff\0\0\0\0"sv, 65535, {258, 19595});
}

// PyPNG and Pillow made these from the levels below, or from their high bytes.
TEST_CASE("grey picture: PNG of each kind, and JPEG") {
  const Greys deep{0, 1, 258, 32768, 65534, 65535};
  const Greys shallow{0, 0, 1, 128, 255, 255};
  for (const char* name : {"grey16.png", "rgba16_interlaced.png", "palette.png", "grey.jpg"}) {
    CAPTURE(name);
    const GreyPicture picture = read_grey_picture(case_file("pictures") / name);
    const bool is_deep = std::string_view(name).contains("16");
    CHECK(picture.size == glm::ivec2(3, 2));
    CHECK(picture.white == (is_deep ? 65535 : 255));
    const auto is_near = [&](int a, int b) {
      return std::abs(a - b) <= (std::string_view(name).ends_with("jpg") ? 2 : 0);
    };
    CHECK(std::ranges::equal(greys_of(picture), is_deep ? deep : shallow, is_near));
  }
}

TEST_CASE("grey picture: a bad file gets its cause") {
  const auto check = [](std::string_view bytes, const char* cause) {
    CHECK_THROWS_WITH_AS(decoded(bytes), doctest::Contains(cause), FileError);
  };
  check("", "empty");
  check("hello", "not a PNG, JPEG");
  check("\0\0\3\0\0\0\0\0\0\0\0\0\xff\xff\xff\xff\10\0a"sv, "ends before its last pixel");  // TGA
  check("P5 2 2 255\n123", "ends before its last pixel");
  check("P2 1000000 1000000 255 1", "ends before its last pixel");
  check("P2 1000001 1 255 1", "the limit is 1,000,000 pixels a side");
  check("P5\n0 2 255\n", "line 2: the width is \"0\"");
  check("P2 2 1 9\n1\n1.5", "line 3: a sample is \"1.5\", not a whole number from 0 to 9");
  check("P5 1 1 9\na", "a pixel is 97, but white is 9");
  std::string png = read_bytes(case_file("pictures/grey16.png"));
  check(png.substr(0, 50), "ends before its last pixel");
  png[png.find("IDAT") + 9] ^= 1;
  check(png, "the PNG is damaged");
  check(read_bytes(case_file("pictures/grey.jpg")).substr(0, 150), "the JPEG is damaged");
}

TEST_CASE("picture: a JPEG with odd Huffman codes does not end the program") {
  CHECK(read_picture(case_file("pictures/bad_codes.jpg")).size == glm::ivec2(11, 2));
}

TEST_CASE("picture: a JPEG that is progressive, or in inks") {
  for (const char* name : {"orange.jpg", "orange_cmyk.jpg"}) {
    CAPTURE(name);
    const Picture picture = read_picture(case_file("pictures") / name);
    CHECK(distance(glm::vec4(picture.at(1, 2)), {200, 100, 50, 255}) < 3);
  }
}

TEST_CASE("picture: PGM and PPM are scaled by their own white") {
  const auto check = [](std::string_view bytes, Colour colour) {
    CAPTURE(bytes);
    CHECK(read_picture(TemporaryFolder().write("picture", bytes)) == Picture{{1, 1}, {colour}});
  };
  check("P6 1 1 65535\n\x12\0\0\x7f\xff\xff"sv, {18, 0, 255, 255});
  check("P3 1 1 15 15 1 0\n", {255, 17, 0, 255});
  check("P2 1 1 1000 200\n", {51, 51, 51, 255});
}

TEST_CASE("picture: opacity reads back") {
  const TemporaryFolder folder;
  const Picture picture{{2, 1}, {Colour(1, 2, 3, 4), Colour(250, 251, 252, 255)}};
  write_picture(folder / "a.png", picture);
  CHECK(read_picture(folder / "a.png") == picture);
}

// Pillow made these.
TEST_CASE("picture: BMP and TGA are read whole or not at all") {
  const Picture expected{{3, 2},
                         {Colour(255, 0, 0, 255), Colour(0, 255, 0, 255), Colour(0, 0, 255, 255),
                          Colour(9, 9, 9, 255), Colour(9, 9, 9, 255), Colour(10, 20, 30, 255)}};
  const TemporaryFolder folder;
  // After the last pixel come a row's padding in BMP, and a footer in TGA.
  for (const auto& [name, spare] :
       {std::pair{"colours.bmp", 3}, {"colours.tga", 26}, {"colours_packed.tga", 26}}) {
    INFO(std::string_view(name));
    std::string bytes = read_bytes(case_file("pictures") / name);
    CHECK(greys_of(decoded(bytes)) == Greys{76, 150, 29, 9, 9, 18});
    bytes.resize(bytes.size() - spare);
    CHECK(read_picture(folder.write("picture", bytes)) == expected);
    while (!bytes.empty()) {
      bytes.pop_back();
      CHECK_THROWS_AS(read_picture(folder.write("picture", bytes)), FileError);
    }
  }
}
