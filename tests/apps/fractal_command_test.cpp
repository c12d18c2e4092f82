#include "pixels.hpp"
#include "x11/desktop.hpp"

#include <rill/kernels/fractal/fractal.hpp>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace rill::test {
namespace {

Words fractal_command(Words options) {
  options.insert(options.begin(), {built_program("rill"), "fractal"});
  return options;
}

Picture fractal_picture(const Location& location, const FractalOptions& options) {
  const ScopedContext on_cpu(Backend::cpu);
  return {options.size, Array<Colour>(to_vector(render_fractal(location, options)))};
}

/// Has the explorer write its location.
Location location_shown(Desktop& desktop) {
  const std::filesystem::path file = desktop.program().folder / "params.txt";
  std::filesystem::remove(file);
  desktop.xdotool("key p");
  REQUIRE(eventually([&] { return exists(file); }));
  return read_location(file, {1, 1}).location;
}

}  // namespace

TEST_CASE("rill fractal: a saved picture opens again") {
  Process first(fractal_command({"--julia", "-.8,0.156", "--center", "-0.1, 0.2", "--width", "1.5",
                                 "--iterations", "300", "--samples", "1", "--size", "90x50",
                                 "--precision", "double", "--palette", "classic", "-o", "a.png"}));
  REQUIRE(first.wait() == 0);
  const Location view{{-0.1, 0.2}, 1.5, true, {-0.8, 0.156}, 300};
  CHECK(read_picture(first.folder / "a.png") ==
        fractal_picture(view, {{90, 50}, 1, Precision::in_doubles, {Palette::classic}}));

  Process second(
      fractal_command({first.folder / "a.png", "-o", "b.ppm", "--size", "40x30", "--json"}));
  REQUIRE(second.wait() == 0);
  CHECK(read_picture(second.folder / "b.ppm") == fractal_picture(view, {{40, 30}, 16}));
  const auto facts = nlohmann::json::parse(second.out());
  CHECK(facts["julia"] == nlohmann::json::array({"-0.8", "0.156"}));
  CHECK(facts["precision"] == "float");
}

TEST_CASE("rill fractal: mistakes are named, and nothing is written") {
  for (const Words& options : std::vector<Words>{{"--width", "0"},
                                                 {"--width", "-1"},
                                                 {"--width", "1e-9999999"},
                                                 {"--center", "1"},
                                                 {"--center", "1,2,"},
                                                 {"--julia", "nan,0"},
                                                 {"--size", "100000x9"},
                                                 {"--samples", "129"},
                                                 {"--iterations", "0"},
                                                 {"--precision", "half"}}) {
    Process run(fractal_command({"-o", "a.png", options[0], options[1]}));
    CHECK(run.wait() == 2);
    CHECK(run.says(options[0] + ": '" + options[1] + "' is not"));
    CHECK_FALSE(exists(run.folder / "a.png"));
  }
}

TEST_CASE("explorer: the sample's keys" * doctest::skip(!has_desktop())) {
  Desktop desktop(fractal_command({"--size", "400x300", "--samples", "4", "--palette", "classic"}));
  Process& program = desktop.program();
  const auto shows = [&](const Location& view, const Palette& palette) {
    const Picture expected = fractal_picture(view, {{400, 300}, 4, Precision::automatic, palette});
    return desktop.shows([&](const Picture& seen) { return differences(seen, expected) == 0; });
  };
  desktop.xdotool("key n 6 8 8 2 minus d d D c R g question");
  CHECK(shows({.centre = {-0.34, 0.16}, .width = 3.52, .iterations = 1024},
              {Palette::classic, {5, 8, 2}}));
  CHECK(program.says("--center -0.34,0.16 --width 3.52 --iterations 1024 (palette 1,"));

  desktop.xdotool("key E");
  CHECK(shows({}, {Palette::classic}));
  const Picture still = desktop.picture();
  desktop.xdotool("key a a");
  CHECK(desktop.shows([&](const Picture& seen) { return differences(seen, still) > 50'000; }));
  desktop.xdotool("key A");
  CHECK(desktop.rests());

  const Location saved = location_shown(desktop);
  desktop.xdotool("key 4 plus");
  CHECK(desktop.gets_title("width 2.909"));
  desktop.xdotool("key o");
  CHECK(location_shown(desktop) == saved);
  desktop.xdotool("key j f");
  CHECK(desktop.gets_title("Julia set, width 3.2, float"));
  CHECK(eventually([&] { return program.says("saved fractal.png"); }));
  desktop.xdotool("key question");
  CHECK(eventually([&] { return program.says("--julia -0.1724,-0.652693"); }));
  const std::string older = read_bytes(program.folder / "params.txt");
  desktop.xdotool("key p");
  REQUIRE(eventually([&] { return program.says("the one before is now params-2.txt"); }));
  CHECK(read_bytes(program.folder / "params-2.txt") == older);
  desktop.xdotool("key s");
  CHECK(eventually([&] { return program.says("CUDA") || desktop.title().contains("on cuda"); }));
  desktop.xdotool("key q");
  CHECK(program.wait() == 0);
}

TEST_CASE("explorer: the mouse, and a render that input cancels" * doctest::skip(!has_desktop())) {
  Desktop desktop(fractal_command({"--size", "400x300", "--samples", "1"}));
  desktop.xdotool("key n mousemove 300 50 mousedown 1 mousemove 350 75 mouseup 1");
  CHECK(location_shown(desktop).centre == DecimalPoint{-0.9, 0.2});
  desktop.xdotool("mousemove 300 50 click 4");
  const Location zoomed = location_shown(desktop);
  CHECK(zoomed.width == 2.56);
  CHECK(zoomed.centre.re.to_double() == doctest::Approx(-0.74));
  CHECK(zoomed.centre.im.to_double() == doctest::Approx(0.36));

  desktop.xdotool("mousemove 200 250 mousedown 2 mousemove 200 10");
  CHECK(desktop.gets_title("width 1."));
  desktop.xdotool("mouseup 2 key j mousedown 1 mousemove 300 10 mouseup 1");
  CHECK(location_shown(desktop).constant == DecimalPoint{-0.0724, -0.652693});
  desktop.xdotool("key m mousedown 1 mousemove 250 10 mouseup 1");
  CHECK(location_shown(desktop).centre.re == 0.31424);

  desktop.xdotool("mousemove 100 100 mousedown 3 sleep 0.2 mouseup 3 sleep 0.2");
  desktop.click({150, 185});
  CHECK(desktop.gets_title(", double on"));

  // This would take hours.
  const TemporaryFolder folder;
  desktop.xdotool("mousemove 100 100 mousedown 3 sleep 0.2 mouseup 3 sleep 0.2");
  desktop.click({150, 122});
  desktop.drop(folder.write("slow.kfr", "Re: 1e-90001\nIm: 1\nZoom: 1e90000"));
  CHECK(desktop.gets_title("e-90000, deep"));
  desktop.xdotool("key e");
  CHECK(desktop.gets_title("Mandelbrot set, width 3.2"));
  CHECK(desktop.rests());
}

}  // namespace rill::test
