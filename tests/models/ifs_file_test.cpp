#include "support/files.hpp"

#include <rill/models/ifs.hpp>
#include <rill/runtime/error.hpp>

#include <doctest/doctest.h>

using namespace rill;
using namespace rill::test;

namespace {

std::vector<IfsEntry> systems_in(std::string_view text) {
  const TemporaryFolder folder;
  return read_ifs(folder.write("a.ifs", text));
}

}  // namespace

TEST_CASE("ifs file: the numbers go where Fractint puts them") {
  const auto entries = systems_in(
      "2flat { 1 2 3 4 5 6 -.25 }\n"
      "solid (3d) { 1 2 3  4 5 6  7 8 9  10 11 12  .5 }\n"
      "corners (Barycentric) { 1 .5 .25  0 .5 .25  0 0 .5 }");
  REQUIRE(entries.size() == 3);
  const Ifs flat = find_system(entries, "2FLAT").make();
  CHECK(flat.maps[0]({10, 100, 0}) == glm::dvec3(215, 436, 0));
  CHECK(flat.maps[0].weight == -0.25);
  const Ifs solid = find_system(entries, "solid").make();
  CHECK(solid.maps[0]({1, 10, 100}) == glm::dvec3(331, 665, 999));
  CHECK(solid.maps[0].weight == 0.5);
  CHECK(!solid.normal);
  const Ifs corners = find_system(entries, "corners").make();
  CHECK(distance(corners.maps[0]({0, 0, 1}), {0.25, 0.25, 0.5}) < 1e-15);
  CHECK(distance(corners.maps[0]({0, 1, 0}), {0.5, 0.5, 0}) < 1e-15);
  CHECK_THROWS_WITH(find_system(entries, "no\x1b"),
                    "no system is named 'no\\x1b'; there are 2flat, solid, corners");
}

TEST_CASE("ifs file: the ways in which people write one") {
  for (const char* text : {
           "a{.5 0 0 .5 -1 2 1}",
           "\xef\xbb\xbf; first {\r\na ; name }\r\n{ .5 -.0 ; }\r\n 0\t5e-1 -1. +2 1\r\n}\r\n\x1a",
           "; old Mac\ra {\r.5 0 0 .5 -1 2 1 ; x\r}",
           "My systems\n\na { 0.5,0,0,0.5, -1, 2, 1, }",
           "a (2D) { 0,5 0 0 0,5 -1 2 1 }",
           "comment { by me }\n{ 1999 }\na { .5 0 0 .5 -1 2 1 }\nb { broken }",
       }) {
    CAPTURE(text);
    const Ifs ifs = systems_in(text)[0].make();
    CHECK(ifs.name == "a");
    REQUIRE(ifs.maps.size() == 1);
    CHECK(ifs.maps[0]({4, 8, 0}) == glm::dvec3(1, 6, 0));
  }
}

TEST_CASE("ifs file: a mistake is named, with its line") {
  for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"", "empty"},
           {"; nothing\n", "there is no system"},
           {"\na {\n.5 0 0 .5 0 0 1\nb { }", "line 2: the { of \"a\" is not closed"},
           {"a { .5 0 0 .5 0 0 1 }\n}", "line 2: there is a }"},
           {"a {\n.5 0 0\n.5 O 0 1 }", R"(line 3: "a" has "O" where a number)"},
           {"a {\n.5 0 0 nan 0 0 1 }", "line 2: \"a\" has a number that is not finite"},
           {"a { .5 0 0 .5 0 0 }", "has 6 numbers, but a 2D map is 7"},
           {"a (3D) { }", "has 0 numbers, but a (3D) map is 13"},
           {"a (barycentric) {\n1 0 0 .5 .5 0 .5 0 .5 }", "line 2: column 1 of a barycentric"},
           {"\xff\xfe;", "UTF-16"}}) {
    CHECK_THROWS_WITH_AS(systems_in(text)[0].make(), doctest::Contains(cause), FileError);
  }
}
