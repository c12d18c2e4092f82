#include "fractal_oracle.hpp"
#include "support/backends.hpp"
#include "support/files.hpp"

#include <rill/kernels/fractal/fractal.hpp>

#include <numeric>
#include <set>

namespace rill::test {
namespace {

const DecimalPoint seahorse{-0.743643887037151, 0.131825904205330};

Location view_at(const DecimalPoint& centre, std::string_view width, int limit) {
  return {.centre = centre, .width = Decimal(width), .iterations = limit};
}

Location julia_at(const DecimalPoint& c, const DecimalPoint& centre, std::string_view width,
                  int limit) {
  return {centre, Decimal(width), true, c, limit};
}

std::vector<int> counts_of(const Location& location, glm::ivec2 size,
                           Precision precision = Precision::automatic) {
  std::vector<int> counts;
  for (const Escape escape : to_vector(fractal_escapes(location, {size, 1, precision}))) {
    counts.push_back(escape.count);
  }
  return counts;
}

template <class T>
double share_unlike(const std::vector<T>& a, const std::vector<T>& b) {
  REQUIRE(a.size() == b.size());
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(), std::not_equal_to()) /
         static_cast<double>(a.size());
}

/// Compares pixels from all over the picture, and returns the counts among them.
std::set<int> check_against_mpfr(const Location& location, int pixels,
                                 Precision precision = Precision::automatic) {
  CAPTURE(location.width.text());
  const glm::ivec2 size(41, 23);
  const std::vector<int> counts = counts_of(location, size, precision);
  std::set<int> seen;
  for (int turn = 1; turn <= pixels; ++turn) {
    const int at = turn * 583 % (size.x * size.y);
    CHECK(counts[at] == exact_count(location, size, at / size.x, at % size.x));
    seen.insert(counts[at]);
  }
  CHECK(seen.size() > 2);
  return seen;
}

/// In the mean, over pixels and channels.
double colour_error(const std::vector<Colour>& a, const std::vector<glm::dvec3>& b) {
  double sum = 0;
  for (std::size_t at = 0; at < a.size(); ++at) {
    sum += dot(abs(glm::dvec3(a[at]) - b[at]), glm::dvec3(1));
  }
  return sum / 3 / static_cast<double>(a.size());
}

}  // namespace

BACKEND_TEST("fractal: counts in float and double are those of a plain loop") {
  // Round each shortcut: the cusp, the neck, the tip, closed cycles, and a c outside the circle.
  const std::vector<Location> views{{},
                                    Location::julia(),
                                    view_at({-0.5, 0.0}, "3.2", 3001),
                                    view_at({0.0, 0.0}, "3000", 50),
                                    view_at({0.25, 0.0}, "2e-4", 2000),
                                    view_at({-0.75, 0.003}, "0.01", 2000),
                                    view_at({-1.25, 0.0}, "1e-3", 1500),
                                    view_at({-2.0, 0.0}, "1e-4", 300),
                                    view_at({-2.0, 0.0}, "3e-13", 300),
                                    view_at({-0.1226, 0.7449}, "0.3", 2500),
                                    view_at(seahorse, "1e-4", 4096),
                                    julia_at({-1.0, 0.0}, {0.0, 0.0}, "3.4", 1000),
                                    julia_at({-2.1, 0.0}, {0.0, 0.0}, "4.4", 100),
                                    julia_at({-5.0, 0.0}, {1.79, 0.0}, "0.5", 100)};
  for (const Location& view : views) {
    CAPTURE(&view - views.data());
    const glm::ivec2 size(99, 61);
    CHECK(share_unlike(counts_of(view, size, Precision::in_floats),
                       plain_counts<float>(view, size)) == 0);
    CHECK(share_unlike(counts_of(view, size, Precision::in_doubles),
                       plain_counts<double>(view, size)) == 0);
  }
}

BACKEND_TEST("fractal: every small limit and size") {
  for (int limit = 1; limit < 320; ++limit) {
    const Location view = view_at({-0.745, 0.11}, limit < 30 ? "3" : "0.05", limit);
    const glm::ivec2 size(1 + limit % 37, 1 + limit % 11);
    CAPTURE(limit);
    CHECK(counts_of(view, size) == plain_counts<float>(view, size));
  }
  CHECK(counts_of(view_at({3.0, 0.0}, "0.1", 9), {1, 1}) == std::vector{2});
}

BACKEND_TEST("fractal: double-single sees what float cannot") {
  const Location view = view_at({-0.10109636384562, 0.95628651080914}, "1e-8", 1000);
  const std::vector<int> truth = plain_counts<double>(view, {64, 48});
  CHECK(share_unlike(counts_of(view, {64, 48}, Precision::in_double_singles), truth) < 0.005);
  CHECK(share_unlike(counts_of(view, {64, 48}, Precision::in_floats), truth) > 0.5);
}

BACKEND_TEST("fractal: deep views of both sets agree with MPFR") {
  const DecimalPoint i{0.0, 1.0};
  for (const char* width : {"1e-14", "1e-30", "1e-113", "1e-533", "1e-2000"}) {
    check_against_mpfr(view_at(i, width, 20'000), 10);
    check_against_mpfr(julia_at(i, i, width, 20'000), 5);
  }
  // At and before zero, where a Julia set's offsets are squared.
  for (const char* width : {"1e-8", "1e-113", "1e-533"}) {
    check_against_mpfr(julia_at(i, {0.0, 0.0}, width, 20'000), 8);
  }
  // The orbit of zero falls into a cycle, and the view is at a fixed point on the boundary.
  check_against_mpfr(julia_at({0.0, 0.5}, {0.0, 0.0}, "4", 500), 20, Precision::deep);
  check_against_mpfr(julia_at({0.1875, 0.0}, {0.75, 0.0}, "1e-200", 5000), 20);
  check_against_mpfr(Location::julia(), 60, Precision::deep);
  check_against_mpfr({}, 60, Precision::deep);
}

BACKEND_TEST("fractal: at the tip, whose orbit stays on the circle") {
  for (const char* width : {"1e-16", "1e-30", "1e-400"}) {
    check_against_mpfr(view_at({-2.0, 0.0}, width, 3000), 30);
    check_against_mpfr(view_at({Decimal(width) * 0.25 + -2, 0.0}, width, 3000), 30);
    check_against_mpfr(julia_at({-2.0, 0.0}, {0.0, 0.0}, width, 3000), 20);
  }
  // Beyond the tip, four times as far is one step sooner.
  for (const char* width : {"0.1", "1e-6", "1e-12", "1e-30", "1e-400"}) {
    CAPTURE(width);
    Location beyond = view_at({-2.0, 0.0}, width, 3000);
    beyond.centre = beyond.shifted(beyond.centre, {-0.505, 0});
    const std::vector<Escape> row = to_vector(fractal_escapes(beyond, {{100, 1}}));
    for (int distance = 1; distance <= 25; ++distance) {
      CHECK(row[100 - distance].count == 2);
      CHECK(std::abs(row[100 - distance].excess - row[100 - 4 * distance].excess - 1) < 0.08);
    }
  }
}

BACKEND_TEST("fractal: small copies of the set, where the orbit comes near zero") {
  for (const int period : {40, 151, 1100}) {
    Location copy = small_copy(period);
    copy.iterations = 20 * period;
    CHECK(check_against_mpfr(copy, 14).contains(0));
    // The centre's orbit escapes early, and others go on.
    copy.centre = copy.shifted(copy.centre, {0.45, 0.25});
    copy.zoom(2.5);
    check_against_mpfr(copy, 8);
  }
}

BACKEND_DATA_TEST("fractal: published locations agree with MPFR") {
  const auto read = [](const std::string& name) {
    return read_location(data_file("fractal/locations/" + name), {16, 9}).location;
  };
  check_against_mpfr(read("1e14.kfr"), 10);
  check_against_mpfr(read("5e113.kfr"), 8);
  check_against_mpfr(read("4e533.kfr"), 4);
  Location wider = read("5e113.kfr");
  wider.width = 1e-30;
  check_against_mpfr(wider, 10);
}

TEST_CASE("fractal: the precision and the limit follow the zoom") {
  const auto precision = [](const Location& view) { return precision_for(view, {{1000, 750}}); };
  CHECK(precision({}) == Precision::in_floats);
  CHECK(precision(Location::julia()) == Precision::in_floats);
  CHECK(precision(view_at(seahorse, "1e-3", 999)) == Precision::in_doubles);
  CHECK(precision(view_at(seahorse, "1e-10", 999)) == Precision::in_doubles);
  CHECK(precision(view_at(seahorse, "1e-11", 999)) == Precision::deep);
  CHECK(precision(view_at(seahorse, "1e-999", 999)) == Precision::deep);
  CHECK(precision(julia_at({0.0, 1.0}, {0.0, 1.0}, "1e-8", 999)) == Precision::in_doubles);
  CHECK(precision(julia_at({0.0, 1.0}, {0.0, 0.0}, "1e-8", 999)) == Precision::deep);
  CHECK(precision(julia_at({0.0, 1.0}, {0.0, 0.0}, "0.1", 999)) == Precision::in_doubles);
  // All of these views lie inside the set.
  CHECK(precision(julia_at({-1.0, 0.0}, {0.0, 0.0}, "0.2", 999)) == Precision::in_floats);
  CHECK(precision(view_at({0.0, 0.0}, "1e-30", 999)) == Precision::in_doubles);
  CHECK(precision(view_at({-0.12, 0.74}, "1e-900", 999)) == Precision::in_doubles);
  CHECK(Location().limit() == 512);
  CHECK(Location{.width = 3.2e-9}.limit() == 10'216);
}

BACKEND_TEST("fractal: classic colours are the sample's formula") {
  CHECK(Palette::numbered(0).multipliers == glm::u8vec3(3, 5, 7));
  CHECK(Palette::numbered(1).multipliers == glm::u8vec3(4, 9, 2));
  const glm::ivec2 size(120, 90);
  const Palette palette{Palette::classic, {3, 250, 7}, 200};
  std::vector<Colour> expected;
  for (const int count : plain_counts<float>(Location::julia(), size)) {
    expected.emplace_back(count == 0 ? glm::ivec3(0) : glm::ivec3(3, 250, 7) * (count + 200), 255);
  }
  CHECK(to_vector(render_fractal(Location::julia(), {.size = size, .palette = palette})) ==
        expected);
}

BACKEND_TEST("fractal: smooth counts follow the potential") {
  // For c = 0 the potential is log |z|, so the count is a constant less log2 of that.
  const Location circle = julia_at({0.0, 0.0}, {2.0, 0.0}, "1.98", 100);
  const std::vector<Escape> row = to_vector(fractal_escapes(circle, {{99, 1}}));
  for (int column = 0; column < 99; ++column) {
    const double expected = 1 - std::log2(std::log2(1.02 + 0.02 * column));
    CHECK(std::abs(row[column].count + 1.0 * row[column].excess - expected) < 0.003);
  }
}

BACKEND_TEST("fractal: more samples come nearer to each pixel's mean") {
  constexpr int fine = 16;
  const glm::ivec2 size(64, 48);
  const std::vector<Colour> large = to_vector(render_fractal({}, {size * fine}));
  std::vector<glm::dvec3> means(std::size_t{64} * 48);
  for (int at = 0; at < std::ssize(large); ++at) {
    means[at / (size.x * fine * fine) * size.x + at % (size.x * fine) / fine] +=
        glm::dvec3(large[at]) / double{fine * fine};
  }
  const auto error = [&](int samples) {
    return colour_error(to_vector(render_fractal({}, {size, samples})), means);
  };
  CHECK(error(7) < 0.6 * error(1));
  CHECK(error(128) < 0.6 * error(7));
  CHECK(error(128) < 0.7);
}

BACKEND_TEST("fractal: slices, bands, recolouring and the back end change nothing") {
  for (const Location& view : {Location(), view_at({0.0, 1.0}, "1e-320", 2000)}) {
    const FractalOptions options{{1101, 300}, 5, Precision::automatic, {Palette::fire}};
    const std::vector<Colour> whole = [&] {
      const ScopedContext on_cpu(Backend::cpu);
      return to_vector(render_fractal(view, options));
    }();

    FractalRender sliced(view, {options.size, options.samples}, true);
    double progress = 0;
    while (!sliced.advance({})) {
      CHECK(std::exchange(progress, sliced.progress()) <= sliced.progress());
      if (progress > 0) sliced.set_palette(options.palette);
    }
    CHECK(progress > 0);
    CHECK(share_unlike(to_vector(sliced.picture()), whole) == 0);

    sliced.take_rows({99, 12});
    sliced.finish();
    CHECK(to_vector(sliced.picture().domain({1, 0}, {11, 1101})) ==
          std::vector(whole.begin() + 110'100, whole.begin() + 121'110));
  }
}

BACKEND_TEST("fractal: a file of several bands is the whole picture") {
  const TemporaryFolder folder;
  const FractalOptions options{{40'000, 110}, 3};
  const Location strip = view_at({-0.7, 0.3}, "1", 60);
  std::vector<double> shares;
  save_fractal(folder / "strip.ppm", strip, options,
               [&](double share) { shares.push_back(share); });
  const Array<Colour> saved = read_picture(folder / "strip.ppm").pixels;
  CHECK(share_unlike({saved.begin(), saved.end()}, to_vector(render_fractal(strip, options))) == 0);
  CHECK(shares.size() >= 3);
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.back() == 1);
}

BACKEND_TEST("fractal: a render starts from the last picture, even the CPU's") {
  FractalRender first = [] {
    const ScopedContext on_cpu(Backend::cpu);
    return FractalRender({}, {{80, 60}});
  }();
  first.finish();
  Location moved;
  moved.centre = moved.shifted(moved.centre, {0.25, 0.125});
  FractalRender second(moved, {{80, 60}});
  second.start_from(first);
  CHECK(to_vector(second.picture().domain({10, 0}, {60, 60})) ==
        to_vector(first.picture().domain({0, 20}, {50, 80})));
}

BACKEND_DATA_TEST("fractal: the Julia set is close to the sample's own picture") {
  const Picture theirs =
      read_picture(data_file("fractal/mandelbrot-reference/referenceJulia_fp32.png"));
  std::vector<glm::dvec3> upright(theirs.pixels.size());
  for (int at = 0; at < 800 * 600; ++at) upright[at] = theirs.at(599 - at / 800, at % 800);
  const FractalOptions options{.samples = 32, .palette = {Palette::classic}};
  CHECK(colour_error(to_vector(render_fractal(Location::julia(), options)), upright) < 1.5);
}

TEST_CASE("fractal: bad options are refused") {
  const ScopedContext on_cpu(Backend::cpu);
  CHECK_THROWS_AS(render_fractal({.width = 0.0}), ArgumentError);
  CHECK_THROWS_AS(render_fractal({.iterations = 0}), ArgumentError);
  CHECK_THROWS_AS(render_fractal({.centre = {1e7, 0.0}}), ArgumentError);
  CHECK_THROWS_AS(render_fractal({}, {{0, 5}}), ArgumentError);
  CHECK_THROWS_AS(render_fractal({}, {.samples = 129}), ArgumentError);
  CHECK_THROWS_AS(render_fractal({}, {{65'536, 65'536}}), SizeError);
}

}  // namespace rill::test
