#include "support/files.hpp"

#include <rill/models/fractal/location_file.hpp>
#include <rill/runtime/error.hpp>

#include <doctest/doctest.h>

namespace rill::test {
namespace {

LocationFile location_in(std::string_view text) {
  const TemporaryFolder folder;
  return read_location(folder.write("place", text), {200, 100});
}

std::string repeated(std::string_view text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

Location far_down() {
  return {{Decimal("-0." + std::string(900, '7')), Decimal("1.5e-700")}, Decimal("3e-880")};
}

}  // namespace

TEST_CASE("decimal: text is kept exactly") {
  for (const auto& [written, tidy] :
       {std::pair{"-.50", "-0.5"},
        {"+12.", "12"},
        {"1.00e014", "100000000000000"},
        {"-0", "0"},
        {"4.0E533", "4e533"},
        {"0.00012", "0.00012"},
        {"-123e-1002", "-1.23e-1000"},
        {"0.1234567890123456789012345678901", "0.1234567890123456789012345678901"}}) {
    CHECK(Decimal(written).text() == tidy);
  }
  for (const char* bad : {"", "-", ".", "1e", "e5", "1.2.3", "nan", "inf", "0x10", "1 ", "--1",
                          "1e+-2", "1e-1000001", "1e99999999999"}) {
    CHECK_MESSAGE(!Decimal::parse(bad), bad);
  }
  CHECK_THROWS_AS(Decimal{HUGE_VAL}, ArgumentError);
}

TEST_CASE("decimal: arithmetic") {
  CHECK(Decimal(0.1) + 0.2 == 0.3);
  CHECK((Decimal(1) + Decimal("-1e-30")).text() == "0." + std::string(30, '9'));
  CHECK(Decimal("-2.5e-400") * Decimal("0.08e100") == Decimal("-2e-301"));
  CHECK(Decimal("-8e1086").reciprocal() == Decimal("-1.25e-1087"));
  CHECK(Decimal(-1.23987).cut_to(3) == -1.23);
  CHECK(Decimal("2e-533").log10() == doctest::Approx(-532.69897).epsilon(1e-8));
  CHECK(Decimal("-0.743643887037151").to_double() == -0.743643887037151);
}

TEST_CASE("location: zooming keeps a point in place, and every digit") {
  Location view = far_down();
  const DecimalPoint fixed = view.shifted(view.centre, {0.25, -0.5});
  view.zoom(0.5, {0.25, -0.5});
  CHECK(view.width == Decimal("1.5e-880"));
  CHECK(view.shifted(view.centre, {0.25, -0.5}) == fixed);
  CHECK(view.centre.re == far_down().centre.re + Decimal("3.75e-881"));
}

TEST_CASE("location: what is saved opens as it was") {
  const TemporaryFolder folder;
  for (Location view : {far_down(), Location::julia()}) {
    write_params(folder / "params.txt", view);
    CHECK(read_location(folder / "params.txt", {1, 1}).location == view);
    view.iterations = 777;
    write_picture(folder / "saved.png", {{1, 1}, {Colour(255)}}, captions_for(view));
    CHECK(read_location(folder / "saved.png", {1, 1}).location == view);
  }
  CHECK(read_bytes(folder / "params.txt") == "-0.08576 0.00704 3.2 -0.1724 -0.652693\n");
}

TEST_CASE("location: files as they are saved or typed") {
  const Location expected{{-0.75, 0.125}, Decimal("2e-500"), false, Location().constant, 5000};
  for (const char* text :
       {"Re: -0.75\nIm: 0.125\nZoom: 4E500\nIterations: 5000\nPower: 2\nFractalType: 0\n",
        "\xef\xbb\xbf\r\nre:-0,75 \r\nIM :\t0,125\r\n\r\nZoom: 4.00e0500\r\nIterations: "
        "5e3\r\nColors: 1,2",
        "# note: mine\nlocation.real = \"\"\"\n-0.7\\\n5\"\"\"\nlocation.imag = 0.125\n"
        "location.zoom = '4e500'\nbailout.iterations = 5000\n[[formula]]\nabs_x = false\npower = 2",
        "[location]\nreal = '-0.75'\nimag = '.125'\nzoom = '4e500'\n[bailout]\niterations = "
        "5_000"}) {
    CAPTURE(text);
    CHECK(location_in(text).location == expected);
    CHECK(location_in(text).notes.empty());
  }
  CHECK(location_in("program = 'fraktaler-3'").location ==
        Location{{0.0, 0.0}, 8.0, false, Location().constant, 1024});
  CHECK(location_in("-0,085760 0,007040\r\n3,200000\t-0,172400 -0,652693").location ==
        Location::julia());
  CHECK(location_in("Re: 0\nIm: 0\nZoom: 1\nRotateAngle: 30").notes.size() == 1);
}

TEST_CASE("location: a bad file is refused with its cause") {
  const std::string kfr = "Re: 0\nIm: 0\nZoom: 1\n";
  const std::string f3 = "location.real = '0'\n";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, const char*>>{
           {"", "is empty"},
           {"0 0 3 0", "found 4"},
           {"0 0 0 0 0", "width must be above zero"},
           {"0 0 nan 0 0", "number 3 is \"nan\""},
           {"1e9 0 1 0 0", "past the limit"},
           {"Re: 0\nZoom: 1", "has no Im"},
           {"Re: 0\nIm: 0\nZoom: 0", "Zoom must be above zero"},
           {kfr + "Re: 1", "given twice"},
           {kfr + "Iterations: 5,000", "Iterations is \"5,000\""},
           {kfr + "Iterations: 1e10", "iteration limit"},
           {kfr + "FractalType: 1", "Burning Ship"},
           {kfr + "FractalType: 42", "FractalType 42"},
           {kfr + "Power: 3", "Power 3"},
           {f3 + "[[formula]]\nabs_x = true\nabs_y = true", "Burning Ship"},
           {f3 + "[[formula]]\n[[formula]]\npower = 5", "power 5"},
           {f3 + "location.zoom = ", "line 2"},
           {"location.real = -0.74364388703715870475", "in quotes"},
           {"Re: 0\nIm: 0\nZoom: 3e999999", "over 1,000,000 places"},
           {f3 + "a" + repeated(".a", 100'000) + " = 1", "over 2000 dots"},
           {"name = 'other'", "not a location"},
           {"\x89PNG\r\n\x1a\n", "ends before"}}) {
    CHECK_THROWS_WITH_AS(location_in(text), doctest::Contains(cause), FileError);
  }
}

TEST_CASE("location: what is amended need not be within the limits in the file") {
  const TemporaryFolder folder;
  const auto path = folder.write("place", "Re: 1\nIm: 0\nZoom: 1\nIterations: 1e10");
  const auto amend = [](Location& location) { location.iterations = 50; };
  CHECK(read_location(path, {1, 1}, amend).location ==
        Location{{1.0, 0.0}, 4.0, false, Location().constant, 50});
}

TEST_CASE("location: an endless stream is refused") {
  CHECK_THROWS_WITH(read_location("/dev/zero", {1, 1}), doctest::Contains("limit of 16.0 MB"));
}

TEST_CASE("location: published files" * doctest::skip(!has_data())) {
  const auto read = [](const std::string& name) {
    return read_location(data_file("fractal/" + name), {100, 100}).location;
  };
  CHECK(read("mandelbrot-reference/params.txt") == Location::julia());
  CHECK(read("locations/5e113-converted.f3.toml") == read("locations/5e113.kfr"));
  CHECK(read("locations/1e1086.kfr").width == Decimal("4e-1086"));
  CHECK(read("locations/1e1086.kfr").centre.re.places() > 1086);
  CHECK(read("locations/5e227.kfr").iterations == 1'200'000);
}

}  // namespace rill::test
