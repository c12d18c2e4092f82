#include "pixels.hpp"
#include "process.hpp"
#include "support/backends.hpp"
#include "x11/desktop.hpp"

#include <rill/viewer/plot/lettering.hpp>
#include <rill/viewer/plot/plot.hpp>
#include <rill/viewer/plot/ticks.hpp>

#include <nlohmann/json.hpp>

namespace rill::viewer::charts {
namespace {

using namespace test;
using plotting::Interval;

std::string labels(Interval interval, int steps, const AxisOptions& axis = {}) {
  const Ticks ticks = ticks_for(axis, interval, steps);
  std::string all;
  for (const Tick& tick : ticks.marks) all += tick.label + "|";
  return all + ticks.note;
}

bool is_red(Colour colour) { return colour.r > colour.g + 100; }

/// Runs `rill plot WORDS` to its end, on the current back end.
struct Plotting : Process {
  explicit Plotting(Words words) : Process(line(std::move(words))) {}

  static Words line(Words words) {
    const std::string backend(backend_name(Context::current().backend()));
    words.insert(words.begin(), {built_program("rill"), "plot", "--backend", backend});
    return words;
  }

  int status = wait();
};

TEST_CASE("chart: ticks are round, and their labels exact") {
  CHECK(labels({-0.33, 0.3}, 7) == "−0.3|−0.2|−0.1|0.0|0.1|0.2|0.3|");
  CHECK(labels({0, 1000}, 4) == "0|500|1000|");
  CHECK(labels({0, 6e7}, 3) == "0|2|4|6|×1e7");
  CHECK(labels({1e-300, 2e-300}, 2) == "1.0|1.5|2.0|×1e−300");
  CHECK(labels({-1.7e308, 1.7e308}, 4) == "−1|0|1|×1e308");
  CHECK(labels({1700000000.49, 1700000000.71}, 3) == "0.5|0.6|0.7|+1700000000");
  CHECK(labels({1.7e9, 1.7e9 + 5e4}, 3) == "0|20000|40000|+1700000000");
  CHECK(labels({-1e9 - 21, -1e9 + 1}, 3) == "−20|−10|0|−1000000000");
  CHECK(ticks_for({}, {0.25, 0.35}, 1).marks.at(0).value == 0.3);
  CHECK(labels({-1, 9}, 20, {.meaning = Meaning::name, .names = {"a", "b"}}) == "a|b|");

  const auto times = [](const char* from, const char* to) {
    return labels({parse_time(from).value_or(0), parse_time(to).value_or(0)}, 4,
                  {.meaning = Meaning::time});
  };
  CHECK(times("1951-01-01", "2020-01-01") == "1960|1980|2000|2020|");
  CHECK(times("2023-09-15", "2024-05-01") == "2023-11|2024-01|2024-03|2024-05|");
  CHECK(times("2024-02-20", "2024-03-12") == "2024-02-26|2024-03-04|2024-03-11|");
  CHECK(times("1969-12-31 17:00", "1970-01-01 07:00") == "18:00|1970-01-01|06:00|");
  CHECK(times("2024-02-20 10:00:01", "2024-02-20 10:00:16") ==
        "10:00:05|10:00:10|10:00:15|2024-02-20");
  CHECK(times("2024-02-20 10:00:01.05", "2024-02-20 10:00:01.35") ==
        "1.1|1.2|1.3|seconds after 2024-02-20 10:00");
}

TEST_CASE("chart: any bytes are drawn as text") {
  const auto drawn = [](std::string_view text) {
    Picture picture{{200, 30}, Array<Colour>(6000)};
    std::ranges::fill(picture.pixels, pure_white);
    Lettering(text, 13, 150).draw(picture, {5, 15}, pure_red);
    return picture;
  };
  const auto right_end = [&](std::string_view text) { return Blob(drawn(text), is_red).high.x; };
  CHECK(drawn("a\n\xff") == drawn(R"(a\x0a\xff)"));
  CHECK(right_end("a##%s{}") > right_end("a##%s") + 5);
  CHECK(right_end("é") < right_end("ee"));
  // DejaVu has these in its monospaced font, but not in the viewer's.
  if (exists(std::filesystem::path("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"))) {
    CHECK(drawn("\u2312") != drawn("\u2349"));
  }
  CHECK(right_end(std::string(5000, 'w')) > 125);
  CHECK(right_end(std::string(5000, 'w')) <= 155);
}

TEST_CASE("chart: a system with no fonts gets letters all the same, and no complaint") {
  Process program({built_program("rill"), "plot", "--title", "Waves", "-o", "a.png"},
                  {"FONTCONFIG_FILE=/nowhere/fonts.conf"});
  REQUIRE(program.wait() == 0);
  CHECK(program.errors().empty());
  const auto is_ink = [](Colour colour) { return std::max({colour.r, colour.g, colour.b}) < 40; };
  CHECK(Blob(read_picture(program.folder / "a.png"), is_ink).low.y < 40);
}

BACKEND_TEST("chart: limits fit the data, and points lie where the axes say") {
  Chart chart;
  chart.add(Spacing{10, 10}, to_stream(std::vector{1.0f, NAN, 5.0f, 3.0f, 21.0f}));
  CHECK(chart.limits() == plotting::Limits{{8, 52}, {0, 22}});
  CHECK_FALSE(chart.set_limits({{1, 1 + 1e-15}, {0, 1}}));
  chart.set_limits({{25, 45}, {0, 1}});
  chart.fit_y();
  CHECK(chart.limits().y == Interval{2.9, 5.1});

  chart.entries[0].style = {.colour = pure_red, .line = false};
  chart.set_limits({{25, 35}, {2, 6}});
  Stream<Colour> pixels(300, 400);
  const Area area = chart.draw(pixels);
  const Blob marker({{400, 300}, std::move(pixels).to_array()}, is_red);
  CHECK(distance(marker.centre(),
                 glm::dvec2(area.low) + glm::dvec2(area.size()) * glm::dvec2(0.5, 0.25)) < 1);

  Chart level({.y = {.low = 0}});
  CHECK(level.add(to_stream(std::vector{40.0})).limits() == plotting::Limits{{-1, 1}, {0, 42}});
  for (const int side : {1, 140, 161}) CHECK(level.picture({side + 20, side}).size.y == side);
  CHECK_THROWS_AS(Chart({.x = {.low = 1, .high = 1}}).limits(), ArgumentError);
}

BACKEND_TEST("chart: one call writes a picture, and a viewer shows the same") {
  const Stream<float> y = to_stream(std::vector{0.0f, 3.0f, 1.0f});
  const TemporaryFolder folder;
  plot(y, {.output = folder / "a.png", .size = {320, 200}});
  const Picture written = read_picture(folder / "a.png");
  CHECK(Blob(written, is_bluish).size().x > 200);

  Chart chart;
  Viewer viewer({.size = {320, 200}, .surface = Surface::none});
  ChartView view(viewer, chart.add(y));
  view.update();
  CHECK(viewer.picture() == written);
}

BACKEND_TEST("chart: a view that is told of new values shows what a new chart would") {
  std::vector<float> values(500'000);
  Stream<float> y = to_stream(values);
  const auto show = [&](const auto& then) {
    Chart chart;
    Viewer viewer({.size = {320, 200}, .surface = Surface::none});
    ChartView view(viewer, chart.add(y));
    then(view);
    chart.fit();
    view.update();
    return viewer.picture();
  };
  const Picture changed = show([&](ChartView& view) {
    view.update();
    values[123'456] = 7;
    streamRead(y, values);
    view.changed();
  });
  CHECK(changed == show([](ChartView& /*view*/) {}));
}

BACKEND_TEST("rill plot: the demo, and a file with its options") {
  const Plotting demo({"-o", "a.png", "--size", "500x400", "--json"});
  REQUIRE_MESSAGE(demo.status == 0, demo.errors());
  CHECK(nlohmann::json::parse(demo.out())["series"][3]["range"][0] == -1);
  const Picture picture = read_picture(demo.folder / "a.png");
  for (int at = 0; at < 4; ++at)
    CHECK(count_of(picture, colour_of(series_colours[at].second)) > 150);

  const TemporaryFolder folder;
  const std::string file =
      folder.write("a.csv", "Rain\r\nday;a;\xe9\r\n2024-01-01;1,5;2\r\n2024-01-03;3;4\r\n");
  const Plotting own({file, "-o", "a.png", "--size", "400x300", "--json", "--colour",
                      "#00ff00,black", "--ylim", "-1,", "--xlim", ",2024-01-05"});
  REQUIRE_MESSAGE(own.status == 0, own.errors());
  const auto report = nlohmann::json::parse(own.out());
  CHECK(report["title"] == "Rain");
  CHECK(report["xlim"][1] == 1704412800);
  CHECK(report["ylim"] == std::array{-1.0, 4.25});
  CHECK(report["series"][0]["range"] == std::array{1.5, 3.0});
  CHECK(report["series"][1]["name"] == "\\xe9");
  CHECK(count_of(read_picture(own.folder / "a.png"), pure_green) > 100);
}

TEST_CASE("rill plot: mistakes get one line, and no file") {
  const auto check = [](const Words& words, int status, std::string_view cause) {
    const Plotting run(words);
    CHECK(run.status == status);
    CHECK_MESSAGE((run.says(cause) && std::ranges::count(run.errors(), '\n') == 1), run.errors());
    CHECK_FALSE(exists(run.folder / "a.png"));
  };
  check({"no.csv", "-o", "a.png"}, 1, "no.csv: cannot read");
  check({"-o", "a.png", "--column", "sin"}, 1, R"(there are "sine", "cosine")");
  check({"-o", "a.png", "--xlim", "1,1.000000000000001"}, 1, "13 digits");
  check({"-o", "a.svg"}, 2, ".png");
  check({"--ylim", "2,1"}, 2, "rising");
  check({"--marker", "star"}, 2, "triangle");
}

TEST_CASE("rill plot: the window pans and zooms" * doctest::skip(!has_desktop())) {
  const TemporaryFolder folder;
  Desktop desktop({built_program("rill"), "plot", folder.write("a.csv", "x,y\n-1,0\n1,0\n"),
                   "--size", "480x360", "--colour", "#ff0000", "--xlim", "-4,4"});
  REQUIRE(desktop.shows([](const Picture& seen) { return Blob(seen, is_red).area > 100; }));
  const Blob first(desktop.picture(), is_red);
  const auto shows = [&](glm::dvec2 shift, double factor) {
    return desktop.shows([&](const Picture& seen) {
      const Blob line(seen, is_red);
      return distance(line.centre(), first.centre() + shift) < 4 &&
             std::abs(line.size().x - factor * first.size().x) < 4;
    });
  };
  desktop.xdotool("mousemove 200 100 mousedown 1 mousemove 240 130 mouseup 1");
  CHECK(shows({40, 30}, 1));
  // The line's left end stays under the cursor.
  desktop.xdotool("mousemove " + std::to_string(first.low.x + 40) + " 340 click 4");
  CHECK(shows({40 + first.size().x / 8, 30}, 1.25));
  desktop.xdotool("key r plus");
  CHECK(shows({0, 0}, 2));
  CHECK(desktop.rests());
  desktop.xdotool("key s");
  REQUIRE(eventually([&] { return desktop.program().says("saved a.png"); }));
  CHECK(Blob(read_picture(desktop.program().folder / "a.png"), is_red).size().x >
        1.9 * first.size().x);
  desktop.xdotool("key Escape");
  CHECK(desktop.program().wait() == 0);
}

}  // namespace
}  // namespace rill::viewer::charts
