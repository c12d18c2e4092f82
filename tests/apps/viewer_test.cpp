// The library, with no display.

#include "pixels.hpp"
#include "support/backends.hpp"
#include "support/files.hpp"

#include <rill/viewer/model/kernels.hpp>
#include <rill/viewer/viewer.hpp>

#include <cstdlib>
#include <future>

using namespace rill;
using namespace rill::test;
using namespace rill::viewer;

namespace {

/// A viewer whose camera looks along -z at the square from -1 to 1, which fills its 64 x 64 pixels.
struct Easel : Viewer {
  Easel() : Viewer({.size = {64, 64}, .surface = Surface::none}) {
    camera = {.size = {64, 64}, .distance = 4, .yaw = 0, .pitch = 0, .radius = 1};
    background = {pure_white, pure_white};
  }
};

/// The square of that half width, in two triangles: lower right, then upper left.
void make_square(Drawable& square, float half) {
  square.positions.assign(std::vector<glm::vec3>{
      {-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}});
  square.triangles.assign(std::vector<Triangle>{{0, 1, 2}, {0, 2, 3}});
  square.style = {.colour = pure_red, .lit = false};
}

void check_kernel_writes(Easel& easel) {
  Drawable square(easel);
  make_square(square, 0.25f);
  const unsigned name = square.positions.name();
  for (const double half : {0.5, 0.75}) {
    const std::vector<glm::dvec3> corners{
        {9 - half, -half, 0}, {9 + half, -half, 0}, {9 + half, half, 0}, {9 - half, half, 0}};
    round_about({9, 0, 0}, to_stream(corners), square.positions.map(4));
    CHECK(count_of(easel.picture(), pure_red) == 64 * half * 64 * half);
  }
  CHECK(square.positions.name() == name);
  CHECK(to_vector(square.positions.map())[2] == glm::vec3(0.75f, 0.75f, 0));

  // It grows while it is mapped, and another is mapped when it is destroyed.
  square.positions.map(100'000);
  make_square(square, 0.25f);
  CHECK(count_of(easel.picture(), pure_red) == 16 * 16);
  square.normals.map(4);
}

}  // namespace

BACKEND_TEST("viewer: a kernel writes a GL buffer, frame after frame") {
  Easel easel;
  const bool can_share =
      Context::current().backend() == Backend::cuda && easel.bridge().renderer.contains("NVIDIA");
  CHECK_MESSAGE(easel.bridge().is_shared() == can_share, easel.bridge().why_copied);
  check_kernel_writes(easel);
}

BACKEND_TEST("viewer: the same code works through a copy") {
  setenv("RILL_GL_SHARING", "off", 1);
  Easel easel;
  unsetenv("RILL_GL_SHARING");
  CHECK_FALSE(easel.bridge().is_shared());
  check_kernel_writes(easel);
}

BACKEND_TEST("viewer: colours, textures and outlines land where they belong") {
  Easel easel;
  Drawable square(easel);
  make_square(square, 1);

  square.colours.assign(std::vector{pure_blue, pure_blue, pure_green, pure_green});
  const Colour quarter_down = easel.picture().at(16, 40);
  CHECK(std::abs(quarter_down.g - 189) <= 1);
  CHECK(std::abs(quarter_down.b - 66) <= 1);

  square.face_colours.assign(std::vector{pure_green, pure_blue});
  CHECK(easel.picture().at(60, 60) == pure_green);
  CHECK(easel.picture().at(3, 3) == pure_blue);

  square.style.wireframe = true;
  CHECK(easel.picture().at(31, 32).g + easel.picture().at(31, 32).b < 128);
  CHECK(easel.picture().at(45, 45) == pure_green);
  square.style.wireframe = false;

  std::vector<Colour> quarters(64);
  for (int at = 0; at < 64; ++at) {
    quarters[at] =
        std::array{pure_red, pure_green, pure_blue, pure_white}[at / 32 * 2 + at % 8 / 4];
  }
  streamRead(square.texture.map({8, 8}), quarters);
  square.texcoords.assign(
      std::vector<Texcoords>{{{{0, 0}, {1, 0}, {1, 1}}}, {{{0, 0}, {1, 1}, {0, 1}}}});
  const Picture textured = easel.picture();
  CHECK(textured.at(12, 16) == pure_red);
  CHECK(textured.at(12, 48) == pure_green);
  CHECK(textured.at(44, 16) == pure_blue);
  CHECK(textured.at(44, 48) == pure_white);
}

BACKEND_TEST("viewer: points, lines and images") {
  Easel easel;
  {
    Drawable points(easel, Primitive::points);
    points.positions.assign(std::vector<glm::vec3>{{-0.5f, 0.5f, 0}});
    points.style = {.colour = pure_blue, .lit = false, .radius = 0.25f};
    const Blob disc(easel.picture(), is_bluish);
    CHECK(disc.centre() == glm::dvec2(16, 16));
    CHECK(disc.area == doctest::Approx(3.14 * 8 * 8).epsilon(0.1));
  }
  for (const Primitive kind : {Primitive::lines, Primitive::polyline}) {
    Drawable lines(easel, kind);
    lines.positions.assign(
        std::vector<glm::vec3>{{-1, 0, 0}, {0, 0, 0}, {0, 0.5f, 0}, {1, 0.5f, 0}});
    lines.style = {.colour = pure_red, .width = 4};
    const Picture picture = easel.picture();
    CHECK(picture.at(32, 10) == pure_red);
    CHECK(picture.at(16, 50) == pure_red);
    CHECK(picture.at(24, 32) == (kind == Primitive::lines ? pure_white : pure_red));
  }
  Drawable image(easel, Primitive::image);
  streamRead(image.texture.map({2, 1}), std::vector{pure_red, pure_blue});
  const Blob lower(easel.picture(), is_bluish);
  CHECK(lower.low == glm::ivec2(16, 32));
  CHECK(lower.high == glm::ivec2(48, 64));
  CHECK(count_of(easel.picture(), pure_red) == 32 * 32);
}

BACKEND_TEST("viewer: a face that ends behind a sloping one stays hidden") {
  Easel easel;
  easel.camera.pitch = 0.3;
  Drawable wall(easel);
  make_square(wall, 0.5f);
  Drawable roof(easel);
  make_square(roof, 1);
  roof.positions.assign(
      std::vector<glm::vec3>{{-1, 0.5f, 1}, {1, 0.5f, 1}, {1, 0.5f, -1}, {-1, 0.5f, -1}});
  roof.style.colour = pure_blue;
  const Picture both = easel.picture();
  wall.style.visible = false;
  const Picture alone = easel.picture();
  CHECK(count_of(alone, pure_blue) > 100);
  CHECK(count_of(both, pure_blue) == count_of(alone, pure_blue));
}

BACKEND_TEST("viewer: a frame shows nothing of the last, and edges blend with what is behind") {
  Easel easel;
  Drawable square(easel);
  Drawable ground(easel);
  make_square(ground, 0.75f);
  ground.style = {.colour = pure_blue, .lit = false, .behind = true};
  ground.style.transform[3].z = 0.001;  // nearer than the square
  for (const bool is_layered : {false, true}) {
    make_square(square, 1);
    CHECK(count_of(easel.picture(), pure_red) == 64 * 64);
    // Its sides go through the middles of pixels.
    make_square(square, 16.5f / 32);
    square.style.layered = is_layered;
    const Picture picture = easel.picture();
    CHECK(count_of(picture, pure_red) == 32 * 32);
    CHECK(count_of(picture, pure_blue) == 48 * 48 - 34 * 34);
    CHECK(distance(glm::vec4(picture.at(32, 48)), {127.5, 0, 127.5, 255}) < 2);
  }
}

BACKEND_TEST("viewer: a PNG is anti-aliased, and framed with no settings") {
  const TemporaryFolder folder;
  Viewer viewer({.output = folder / "square.png", .size = {90, 60}});
  viewer.background = {pure_white, pure_white};
  Drawable square(viewer);
  viewer.show([&](Frame& /*frame*/) {
    make_square(square, 1e-9f);
    square.style.colour = pure_blue;
  });
  const Picture picture = read_picture(folder / "square.png");
  CHECK(picture == viewer.picture());
  const Blob blob(picture, is_bluish);
  CHECK(blob.size().y > 40);
  CHECK(blob.size().y < 60);
  CHECK(blob.area - count_of(picture, pure_blue) > 30);
}

BACKEND_TEST("viewer: an image is averaged once it has to shrink") {
  Easel easel;
  Drawable image(easel, Primitive::image);
  std::vector<Colour> stripes(std::size_t{64} * 64, pure_red);
  for (std::size_t at = 0; at < stripes.size(); at += 4) stripes[at] = pure_blue;
  streamRead(image.texture.map({64, 64}), stripes);
  CHECK(std::ranges::equal(easel.picture().pixels, stripes));
  easel.camera.size = {16, 16};
  CHECK(std::abs(easel.picture().at(8, 8).b - 64) <= 1);
}

BACKEND_TEST("viewer: mistakes throw, and leave it usable") {
  Easel easel;
  CHECK_THROWS_AS(Easel(), ArgumentError);
  Drawable square(easel);
  make_square(square, 0.5f);
  CHECK_THROWS_AS(square.positions.resize(std::int64_t{1} << 40), SizeError);
  square.colours.assign(std::vector{pure_blue});
  CHECK_THROWS_WITH(easel.draw(), "a drawable has 1 colours, but needs 4");
  square.colours.resize(0);
  easel.camera.size = {1 << 20, 1};
  CHECK_THROWS_AS(easel.draw(), SizeError);
  easel.camera.size = {64, 64};
  CHECK(count_of(easel.picture(), pure_red) == 32 * 32);
}

BACKEND_TEST("viewer: a buffer may be lent twice in one call") {
  Easel easel;
  Drawable square(easel);
  make_square(square, 0.5f);
  easel.draw();
  GlStorage::lend(std::array<GlStorage*, 2>{&square.positions, &square.positions});
  CHECK(count_of(easel.picture(), pure_red) == 32 * 32);
}

BACKEND_TEST("viewer: a picture is opaque, whatever is drawn") {
  Easel easel;
  easel.background = {Colour(255, 255, 255, 0), Colour(200, 200, 200, 0)};
  Drawable image(easel, Primitive::image);
  streamRead(image.texture.map({2, 1}), std::vector<Colour>(2, Colour(0, 255, 0, 0)));
  Drawable square(easel);
  make_square(square, 0.25f);
  square.style.colour.a = 51;
  for (const bool is_translucent : {false, true}) {
    square.style.translucent = is_translucent;
    const Picture picture = easel.picture();
    CHECK(picture.at(32, 32) == (is_translucent ? Colour(51, 204, 0, 255) : pure_red));
    CHECK(std::ranges::all_of(picture.pixels, [](Colour pixel) { return pixel.a == 255; }));
  }
}

TEST_CASE("viewer: any thread can draw a picture, but only the main one can open a window") {
  const auto draw_square = [] {
    const ScopedContext scope(Backend::cpu);
    Easel easel;
    Drawable square(easel);
    make_square(square, 0.5f);
    return count_of(easel.picture(), pure_red);
  };
  auto other = std::async(std::launch::async, draw_square);
  CHECK(draw_square() == 32 * 32);
  CHECK(other.get() == 32 * 32);

  const auto open_window = [](int side) {
    const ScopedContext scope(Backend::cpu);
    const Viewer viewer({.size = {side, side}, .surface = Surface::hidden_window});
  };
  CHECK_THROWS_AS(std::async(std::launch::async, open_window, 64).get(), ArgumentError);
  CHECK_THROWS_AS(open_window(100'000), SizeError);
}

TEST_CASE("camera: zooming keeps a point's pixel, and panning follows the mouse") {
  for (const Up up : {Up::y, Up::z}) {
    Camera camera{.size = {800, 500}, .margin = 200, .up = up};
    camera.frame({{10, 20, 30}, {12, 21, 33}});
    CHECK(distance(camera.pixel_of(camera.target), {500, 250}) < 1e-6);
    CHECK(camera.pixel_of(camera.target + upright(up)[1]).y < 200);

    const glm::dvec3 point(11.5, 20.2, 32);
    const glm::dvec2 pixel = camera.pixel_of(point);
    for (int step = 0; step < 100; ++step) camera.zoom(2, point);
    CHECK(distance(camera.pixel_of(point), pixel) < 1e-3);
    CHECK(distance(camera.point_at(pixel), point) < 1e-9);
    CHECK(camera.distance < 1e-4);
    camera.pan({30, -20});
    CHECK(distance(camera.pixel_of(point), pixel + glm::dvec2(30, -20)) < 1e-3);
  }
}
