// A real window, under Xvfb.

#include "pixels.hpp"
#include "x11/desktop.hpp"

#include <rill/models/mesh_file.hpp>

#include <doctest/doctest.h>

using namespace rill;
using namespace rill::test;

namespace {

constexpr int panel_columns = 300;

Words viewing(const std::string& sample, Words options) {
  options.insert(options.begin(), {built_program("rill"), "view", "--size", "640x480",
                                   std::filesystem::absolute("models/samples/" + sample + ".ply")});
  return options;
}

Blob model_in(const Picture& picture) { return {picture, is_bluish, panel_columns}; }

/// The panel, the list of keys and messages are all dark.
bool is_overlay(Colour colour) { return colour.r < 50 && colour.b < 60; }

bool has_notice(const Picture& picture) {
  return Blob(picture, is_overlay, panel_columns + 30).area > 2000;
}

}  // namespace

TEST_CASE("window: keys, saving and quitting" * doctest::skip(!has_desktop())) {
  Desktop desktop(viewing("icosahedron", {"--levels", "1"}));
  Process& program = desktop.program();
  CHECK(desktop.gets_title("rill: icosahedron.ply, 80 triangles"));
  CHECK(desktop.rests());
  CHECK_FALSE(has_notice(desktop.picture()));
  desktop.xdotool("key h");
  CHECK(desktop.shows(has_notice));
  desktop.xdotool("key h c plus");
  CHECK(desktop.gets_title("320 triangles"));
  CHECK(desktop.shows([](const Picture& seen) { return Blob(seen, is_orange).area > 500; }));

  desktop.xdotool("key s s m");
  REQUIRE(eventually([&] { return program.says("saved icosahedron-smooth.ply"); }));
  CHECK(read_mesh(program.folder / "icosahedron-smooth.ply").mesh.triangles.size() == 320);
  const Picture saved = read_picture(program.folder / "icosahedron-smooth-2.png");
  CHECK(saved.size == glm::ivec2(640, 480));
  CHECK(Blob(saved, is_orange).area > 500);
  CHECK(Blob(saved, is_overlay).area == 0);

  desktop.xdotool("key Escape");
  CHECK(program.wait() == 0);
}

TEST_CASE("window: the mouse moves the camera, and the mesh follows" *
          doctest::skip(!has_desktop())) {
  Desktop desktop(viewing("icosahedron", {"--pixels", "0.5"}));
  desktop.rests();
  const Blob first = model_in(desktop.picture());
  const std::string first_title = desktop.title();
  const auto shows_model = [&](glm::dvec2 centre, double factor) {
    return desktop.shows([&](const Picture& seen) {
      const Blob now = model_in(seen);
      return distance(now.centre(), centre) < 4 && distance(now.size(), first.size() * factor) < 8;
    });
  };

  desktop.xdotool("mousemove 500 100 mousedown 3 mousemove 520 70 mouseup 3");
  const glm::dvec2 panned = first.centre() + glm::dvec2(20, -30);
  CHECK(shows_model(panned, 1));
  // What is under the cursor stays there.
  const glm::dvec2 cursor(600, 400);
  desktop.xdotool("mousemove 600 400 click --repeat 3 --delay 1 5");
  CHECK(shows_model(cursor + (panned - cursor) * 0.512, 0.512));
  CHECK(eventually([&] { return desktop.title() != first_title; }));
  desktop.xdotool("key r");
  CHECK(desktop.gets_title(first_title));

  // Zooming at the surface comes ever closer, and never passes through.
  desktop.xdotool("mousemove 470 240 click --repeat 30 --delay 1 4");
  CHECK(desktop.shows([](const Picture& seen) { return model_in(seen).area == 340 * 480; }));
  desktop.xdotool("key r");

  desktop.drop("models/samples/creature.ply");
  CHECK(desktop.gets_title("creature.ply"));
  desktop.rests();
  const double side_on = model_in(desktop.picture()).size().x;
  desktop.xdotool("mousemove 560 100 mousedown 1 mousemove 436 100 mouseup 1");
  CHECK(desktop.shows([&](const Picture& seen) { return model_in(seen).size().x < side_on / 2; }));
}

TEST_CASE("window: the panel is live" * doctest::skip(!has_desktop())) {
  Desktop desktop(viewing("icosahedron", {"--levels", "3"}));
  desktop.rests();
  const Blob smooth = model_in(desktop.picture());
  constexpr int slider_start = 130;
  constexpr int slider_end = 262;
  desktop.click({slider_start, 196});
  CHECK(desktop.gets_title(" 20 triangles"));
  desktop.click({slider_start + 40, 196});
  CHECK(desktop.gets_title(" 320 triangles"));
  // With every edge a crease, the mesh keeps the cage's bulk.
  desktop.click({slider_start, 225});
  CHECK(
      desktop.shows([&](const Picture& seen) { return model_in(seen).area > 1.3 * smooth.area; }));
  desktop.click({slider_end, 225});

  const auto triangles = [&] { return desktop.title().substr(desktop.title().find(',')); };
  for (const std::string_view mode : {"edge length", "tolerance"}) {
    CAPTURE(mode);
    const std::string before = triangles();
    desktop.xdotool("key a");
    CHECK(eventually([&] { return triangles() != before; }));
    const std::string fine = triangles();
    desktop.click({slider_end, 196});
    CHECK(eventually([&] { return triangles().size() < fine.size(); }));
  }
}

TEST_CASE("window: a bad file or too much keeps the scene" * doctest::skip(!has_desktop())) {
  const TemporaryFolder folder;
  Desktop desktop(viewing("icosahedron", {"--edge-length", "0.2"}));
  desktop.rests();
  const std::string title = desktop.title();
  const Blob before = model_in(desktop.picture());
  const auto check_refused = [&](const std::filesystem::path& file, std::string_view cause) {
    desktop.drop(file);
    CHECK(eventually([&] { return desktop.program().says(cause); }));
    CHECK(desktop.shows(has_notice));
    CHECK(desktop.title() == title);
    CHECK(model_in(desktop.picture()).low == before.low);
  };
  check_refused(folder.write("bad.ply", "ply\nnonsense"), "bad.ply: ");
  check_refused(folder.write("vast.obj", "v 0 0 0\nv 1e6 0 0\nv 0 1e6 0\nf 1 2 3\n"), "triangles");

  desktop.drop(case_file("points_only.ply"));
  CHECK(desktop.gets_title(" points"));
  CHECK(desktop.shows([](const Picture& seen) { return !has_notice(seen); }));
}

TEST_CASE("window: saving names what the file leaves out" * doctest::skip(!has_desktop())) {
  Desktop desktop(viewing("icosahedron", {"--levels", "1"}));
  desktop.drop(case_file("extra_elements.ply"));
  REQUIRE(desktop.gets_title("extra_elements.ply"));
  desktop.xdotool("key m");
  CHECK(
      eventually([&] { return desktop.program().says("-smooth.ply; not carried over: element"); }));

  desktop.drop(case_file("vertex_attributes.ply"));
  REQUIRE(desktop.gets_title("vertex_attributes.ply"));
  desktop.click({200, 420});
  desktop.xdotool("key End type .stl");
  desktop.rests();
  desktop.xdotool("key Return");
  desktop.rests();
  desktop.xdotool("key m");
  CHECK(eventually([&] { return desktop.program().says(".stl; not carried over: "); }));
}

TEST_CASE("window: resizing, and a dense screen" * doctest::skip(!has_desktop())) {
  Desktop desktop(viewing("icosahedron", {"--levels", "2"}), 192);
  CHECK(desktop.shows([](const Picture& seen) {
    return seen.size == glm::ivec2(1280, 960) && Blob(seen, is_overlay).high.x == 2 * panel_columns;
  }));
  desktop.xdotool("key p windowsize WINDOW 400 200");
  CHECK(desktop.shows([](const Picture& seen) {
    const Blob ball(seen, is_bluish);
    return seen.size == glm::ivec2(400, 200) && distance(ball.centre(), {200, 100}) < 3 &&
           std::abs(ball.size().x - ball.size().y) < 4;
  }));
}

TEST_CASE("window: the wave moves by itself" * doctest::skip(!has_desktop())) {
  const Desktop desktop({built_program("rill-wave")});
  const Picture first = desktop.picture();
  CHECK(desktop.shows([&](const Picture& seen) { return differences(first, seen) > 10'000; }));
}
