// `rill ifs` and `rill heightfield`, with no display and under Xvfb.

#include "pixels.hpp"
#include "support/backends.hpp"
#include "x11/desktop.hpp"

#include <rill/kernels/ifs/chaos_game.hpp>
#include <rill/models/mesh_file.hpp>

using namespace rill;
using namespace rill::test;

namespace {

Words shape_command(Words words) {
  words.insert(words.begin(), built_program("rill"));
  words.insert(words.end(), {"--size", "640x400", "--backend",
                             std::string(backend_name(Context::current().backend()))});
  return words;
}

/// Runs a command that must write this file, and reads it.
auto shape_file(Words words, const std::string& name, const auto& read) {
  words.insert(words.end(), {"-o", name});
  Process program(shape_command(words));
  REQUIRE_MESSAGE(program.wait() == 0, program.errors());
  return read(program.folder / name);
}

Picture shape_picture(const Words& words) { return shape_file(words, "a.png", read_picture); }
Mesh shape_mesh(const Words& words) { return shape_file(words, "a.ply", read_mesh).mesh; }

template <int Map>
bool is_of_map(Colour colour) {
  return colour == map_colour(Map);
}

bool is_tinted(Colour colour) {
  return std::max({colour.r, colour.g, colour.b}) > std::min({colour.r, colour.g, colour.b}) + 30;
}

constexpr const char* two_systems =
    "first { .5 0 0 .5 0 0 1  .5 0 0 .5 1 0 1  .5 0 0 .5 0 1 1 }\n"
    "demo (barycentric) { 1 .5 .5 0 .5 0 0 0 .5  .5 0 0 .5 1 .5 0 0 .5  .5 0 0 0 .5 0 .5 .5 1 }\n"
    "wild { 2 0 0 2 0 0 1 }";

}  // namespace

BACKEND_TEST("rill ifs: each map's pieces have its colour, even those with no area") {
  const Picture triangle = shape_picture({"ifs", "sierpinski", "--level", "1"});
  const Blob right(triangle, is_of_map<0>);
  const Blob top(triangle, is_of_map<1>);
  const Blob left(triangle, is_of_map<2>);
  CHECK(top.area > 12'000);
  CHECK(left.area == doctest::Approx(top.area).epsilon(0.02));
  CHECK(right.area == doctest::Approx(top.area).epsilon(0.02));
  CHECK(top.high.y <= left.low.y + 2);
  CHECK(left.high.x <= right.low.x + 2);

  const auto is_reddish = [](Colour c) { return c.r > c.g + 40 && c.b > c.g; };
  const Blob stem(shape_picture({"ifs", "fern", "--level", "1"}), is_reddish);
  CHECK(stem.size().y > 20);
  CHECK(stem.size().x < 4);
  const TemporaryFolder folder;
  const std::string dust = folder.write("a.ifs", "a { .1 0 0 .1 0 0 1  .1 0 0 .1 1 0 1 }");
  CHECK(Blob(shape_picture({"ifs", dust, "--level", "9"}), is_tinted).size().x > 500);
}

BACKEND_TEST("rill ifs: files, seeds and the chaos game") {
  const TemporaryFolder folder;
  const std::string file = folder.write("a.ifs", two_systems);
  CHECK(shape_mesh({"ifs", file, "--system", "demo", "--level", "5"}) ==
        shape_mesh({"ifs", "sierpinski"}));
  const Mesh squares = shape_mesh({"ifs", file, "--level", "1", "--polygon", "0,0 4,0 4,4 0,4"});
  CHECK(squares.triangles.size() == 6);
  CHECK(squares.position(6) == glm::dvec3(3, 2, 0));
  const std::string solid = absolute(case_file("octahedron.ply"));
  CHECK(shape_mesh({"ifs", "menger", "--level", "0", "--shape", solid}).position(0) ==
        read_mesh(solid).mesh.position(0));
  CHECK(
      distance(shape_mesh({"ifs", "menger", "--level", "0", "--shape", solid, "--fit"}).position(0),
               read_mesh(solid).mesh.position(0) / 2.0 + 0.5) < 1e-6);

  ChaosGame game(read_ifs(file)[0].make(), {640, 400}, 7);
  game.play(100'000);
  CHECK(shape_picture({"ifs", file, "--points", "1e5", "--seed", "7"}) == game.picture());
  CHECK(Blob(game.picture(), is_tinted).size().y == doctest::Approx(0.92 * 400).epsilon(0.02));
}

BACKEND_TEST("rill heightfield: a picture's mesh and its rendering") {
  const std::string image = absolute(case_file("pictures/grey16.png"));
  const Mesh mesh = shape_mesh({"heightfield", image, "--scale", "65535"});
  CHECK(mesh.triangles.size() == 4);
  CHECK(distance(mesh.position(2), {1.0 / 3, 258, -1}) < 1e-4);
  const Mesh edges = shape_mesh({"heightfield", image, "--sobel", "--gain", "0.125"});
  CHECK(edges.position(0).y == doctest::Approx((32769 + 163'837) / 8.0 / 65535));

  const Picture plain = shape_picture({"heightfield", image, "--scale", "0.2"});
  CHECK(Blob(plain, is_tinted).area > 10'000);
  CHECK(differences(plain, shape_picture({"heightfield", image, "--scale", "0.2", "--sobel"})) >
        10'000);
}

TEST_CASE("rill ifs and heightfield: mistakes get one line, and no file") {
  const TemporaryFolder folder;
  const std::string file = folder.write("a.ifs", two_systems);
  const auto check = [](Words words, const char* output, int status, std::string_view cause) {
    words.insert(words.end(), {"-o", output});
    Process program(shape_command(words));
    CHECK(program.wait() == status);
    CHECK_MESSAGE(program.says(cause), program.errors());
    CHECK(std::ranges::count(program.errors(), '\n') == 1);
    CHECK_FALSE(exists(program.folder / output));
  };
  const ScopedContext quickly(Backend::cpu);
  check({"ifs", "sponge"}, "a.png", 1, "carpet, menger");
  check({"ifs", file, "--system", "third"}, "a.png", 1, "there are first, demo, wild");
  check({"ifs", file, "--system", "wild"}, "a.png", 1, "diverges");
  check({"ifs", "sierpinski", "--level", "25"}, "a.ply", 1, "847,288,609,443 triangles");
  check({"ifs", "sierpinski", "--level", "25"}, "a.png", 1, "847,288,609,443 triangles");
  check({"ifs", "sierpinski", "--level", "99"}, "a.ply", 1, "3^99");
  check({"ifs", "fern", "--points", "9"}, "a.ply", 2, "--level");
  check({"ifs", "fern", "--points", "0.5"}, "a.png", 2, "whole number");
  check({"ifs", "fern", "--polygon", "0,0 1,1"}, "a.png", 2, "three or more");
  check({"heightfield", file}, "a.ply", 1, "not a PNG");
  check({"heightfield", "--sobel"}, "a.ply", 2, "image");
  check({"heightfield", "--scale", "nan"}, "a.ply", 2, "--scale");
}

TEST_CASE("window: an IFS's level, system and chaos game are live" *
          doctest::skip(!has_desktop())) {
  const TemporaryFolder folder;
  Desktop desktop(shape_command({"ifs", "sierpinski", "--level", "1", "--ascii"}));
  const int coarse = Blob(desktop.picture(), is_of_map<1>, 300).area;
  desktop.xdotool("key plus plus minus");
  CHECK(desktop.gets_title("sierpinski, level 2, 9 pieces"));
  CHECK(desktop.shows([&](const Picture& seen) {
    return std::abs(Blob(seen, is_of_map<1>, 300).area - 0.75 * coarse) < 0.05 * coarse;
  }));
  desktop.xdotool("key m");
  REQUIRE(eventually([&] { return desktop.program().says("saved sierpinski.ply"); }));
  CHECK(read_mesh(desktop.program().folder / "sierpinski.ply").mesh.triangles.size() == 9);
  CHECK(read_bytes(desktop.program().folder / "sierpinski.ply").contains("format ascii"));

  desktop.drop(folder.write("a.ifs", two_systems));
  CHECK(desktop.gets_title("first, level"));
  desktop.xdotool("key b");
  CHECK(eventually([&] { return desktop.program().says("'wild' diverges"); }));
  desktop.xdotool("key b c minus minus minus");
  CHECK(desktop.gets_title("demo, 312,500 points"));
  CHECK(desktop.shows([](const Picture& seen) {
    return seen.at(5, 630).r < 30 && Blob(seen, is_tinted, 300).area > 2000;
  }));
  CHECK(desktop.rests());
}

TEST_CASE("window: the wave moves, and a picture's filter is live" *
          doctest::skip(!has_desktop())) {
  const Desktop desktop(shape_command({"heightfield"}));
  const auto changes_after = [&](const std::string& keys) {
    const Picture before = desktop.picture();
    if (!keys.empty()) desktop.xdotool("key " + keys);
    return desktop.shows([&](const Picture& seen) { return differences(before, seen) > 5000; });
  };
  CHECK(changes_after(""));
  desktop.drop(case_file("pictures/grey16.png"));
  CHECK(desktop.gets_title("grey16.png, 3 x 2 vertices"));
  CHECK(desktop.rests());
  CHECK(changes_after("e"));
  CHECK(changes_after("--repeat 6 bracketleft"));
  CHECK(desktop.gets_title("Sobel with gain 0.125"));
}
