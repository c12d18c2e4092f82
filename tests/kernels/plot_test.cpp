#include "support/backends.hpp"
#include "support/values.hpp"

#include <rill/kernels/plot/draw.hpp>
#include <rill/kernels/plot/functions.hpp>

#include <cmath>
#include <numbers>
#include <numeric>

namespace rill::plotting {
namespace {

using Values = std::vector<double>;

Values sampled(int count, const std::function<double(double)>& function) {
  Values values(count);
  for (int at = 0; at < count; ++at) values[at] = function((at + 0.5) / count);
  return values;
}

Values along(int count) {
  return sampled(count, [](double t) { return t; });
}

/// From 0 to 1, and the same at each call.
Values noise(int count, int seed = 0) {
  Values values = test::random_values<double>(count, 1'000'000 + seed);
  for (double& value : values) value /= 1e6;
  return values;
}

/// How much of each pixel is black, from 0 to 1.
struct Drawing {
  static constexpr int width = 120, height = 90;

  double at(int row, int column) const { return ink[row * width + column]; }
  double total() const { return std::reduce(ink.begin(), ink.end()); }

  Values ink = Values(std::size_t{width} * height);
};

constexpr Limits unit_square{{0, 1}, {0, 1}};

Drawing drawn(const Values& x, const Values& y, const Ink& ink = {}, Limits limits = unit_square) {
  Stream<Colour> picture(Drawing::height, Drawing::width);
  streamRead(picture, std::vector(picture.size(), Colour(255)));
  draw(Series(to_stream(x), to_stream(y)), ink, limits, picture);
  Drawing drawing;
  std::ranges::transform(to_vector(picture), drawing.ink.begin(),
                         [](Colour pixel) { return 1 - pixel.r / 255.0; });
  return drawing;
}

/// Every segment, two pixels wide, by its distance from each pixel near it.
Drawing every_point(const Values& x, const Values& y, Limits limits = unit_square) {
  const glm::dvec2 size(Drawing::width, Drawing::height);
  const auto place = [&](std::size_t at) {
    return size * glm::dvec2((x[at] - limits.x.low) / (limits.x.high - limits.x.low),
                             (limits.y.high - y[at]) / (limits.y.high - limits.y.low));
  };
  Drawing drawing;
  for (std::size_t at = 0; at < x.size(); ++at) {
    if (!std::isfinite(y[at])) continue;
    const glm::dvec2 a = place(at);
    const glm::dvec2 b = at + 1 < x.size() && std::isfinite(y[at + 1]) ? place(at + 1) : a;
    const glm::ivec2 low(clamp(min(a, b) - 2.0, glm::dvec2(0), size));
    const glm::ivec2 high(clamp(max(a, b) + 3.0, glm::dvec2(0), size));
    for (int row = low.y; row < high.y; ++row) {
      for (int column = low.x; column < high.x; ++column) {
        const glm::dvec2 p(column + 0.5, row + 0.5);
        const double t = a == b ? 0 : std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
        double& ink = drawing.ink[row * Drawing::width + column];
        ink = std::clamp(1.5 - distance(p, mix(a, b, t)), ink, 1.0);
      }
    }
  }
  return drawing;
}

double worst_difference(const Drawing& a, const Drawing& b) {
  return std::inner_product(a.ink.begin(), a.ink.end(), b.ink.begin(), 0.0, std::ranges::max,
                            [](double p, double q) { return std::abs(p - q); });
}

template <class Real>
void check_columns(int count, bool falls) {
  Values x = noise(count, 1);
  // Crowded at one end, so that columns are empty, short and many blocks long.
  for (double& value : x) value = 1.7e9 + value * value * value;
  std::ranges::sort(x, [&](double a, double b) { return falls ? a > b : a < b; });
  std::vector<Real> y = test::random_values<Real>(count, 1 << 24);
  for (int at = 40; at < count; at += 30'011) y[at] = std::array{NAN, INFINITY, -INFINITY}[at % 3];

  constexpr int columns = 64;
  const Series series(to_stream(x), to_stream(y));
  std::vector<Summary> expected(columns);
  Interval all;
  for (int at = 0; at < count; ++at) {
    const double column = std::floor((x[at] - 1.7e9 - 1.0 / 1024) * 128);
    Summary outside;
    Summary& own = column >= 0 && column < columns ? expected[static_cast<int>(column)] : outside;
    if (!std::isfinite(y[at])) {
      own.gaps = NAN;
      continue;
    }
    for (Interval* each : {&own.finite, &all}) *each = joined(*each, {y[at], y[at]});
  }
  if (series.order() == Order::falling) std::ranges::reverse(expected);
  const double left = 1.7e9 + 1.0 / 1024;
  const std::vector found = to_vector(series.reduce({left, left + 0.5, columns}).summaries);
  CHECK(std::ranges::equal(found, expected, [](const Summary& a, const Summary& b) {
    return a.finite == b.finite && a.has_gaps() == b.has_gaps();
  }));
  CHECK(series.y_extent() == all);
  CHECK(series.x_extent() ==
        (x.empty() ? Interval() : Interval{std::ranges::min(x), std::ranges::max(x)}));
}

BACKEND_TEST("plot: columns hold what a plain loop finds") {
  for (const int count : test::sweep_sizes) {
    if (count > 100'000) continue;
    CAPTURE(count);
    check_columns<float>(count, false);
    check_columns<double>(count, true);
  }
  check_columns<float>(600'001, true);
}

BACKEND_TEST("plot: a few points are drawn as their segments, in any order of x") {
  Values x = noise(40, 1);
  Values y = noise(40, 2);
  y[10] = NAN;
  y[12] = INFINITY;
  CHECK(worst_difference(drawn(x, y), every_point(x, y)) < 0.01);
  x = along(40);
  for (const Limits limits :
       {unit_square, Limits{{0.5, 0.6}, {0.3, 0.7}}, Limits{{0.52, 0.53}, {0, 1}}}) {
    CHECK(drawn(x, y, {}, limits).total() > 100);
    CHECK(worst_difference(drawn(x, y, {}, limits), every_point(x, y, limits)) < 0.01);
  }
  std::ranges::reverse(x);
  CHECK(worst_difference(drawn(x, y), every_point(x, y)) < 0.01);
}

BACKEND_TEST("plot: a reduced line is that of every point, within its pixel column") {
  constexpr int count = 400'000;
  const Values x = along(count);
  const Values smooth = sampled(count, [](double t) { return 0.5 + 0.3 * std::sin(20 * t); });

  Values rough = noise(count);
  for (int at = 0; at < count; ++at) rough[at] = smooth[at] + rough[at] / 20;
  rough[123'456] = 0.99;
  rough[300'001] = 0.01;
  SUBCASE("whole") {}
  SUBCASE("with gaps throughout") {
    for (int at = 7; at < count; at += 501) rough[at] = NAN;
  }
  SUBCASE("with jumps across gaps within a column") {
    for (int at = 200'500; at < 202'700; ++at) rough[at] += 0.4;
    rough[200'499] = rough[202'700] = NAN;
  }
  const Drawing reduced = drawn(x, rough);
  CHECK(reduced.at(1, 37) > 0.9);
  CHECK(reduced.at(88, 90) > 0.4);
  // A stroke too many or too few would differ by 1.
  const Drawing whole = every_point(x, rough);
  CHECK(worst_difference(reduced, whole) < 0.9);
  CHECK(reduced.total() == doctest::Approx(whole.total()).epsilon(0.08));
}

BACKEND_TEST("plot: a smooth curve stays smooth when it is reduced, in any order of x") {
  constexpr int count = 200'000;
  const Values y = sampled(count, [](double t) { return 0.5 + 0.3 * std::sin(20 * t); });
  for (const Values& x :
       {along(count), sampled(count, [](double t) { return 0.5 + 0.4 * std::sin(9 * t); })}) {
    CHECK(worst_difference(drawn(x, y), every_point(x, y)) < 0.1);
  }
}

BACKEND_TEST("plot: a line breaks at a pole, but not at a step or a saw tooth") {
  const Limits limits{{0, 1}, {-1, 1}};
  for (const int count : {20, 5000, 1'000'000}) {
    CAPTURE(count);
    // The ink where the line would cross zero, at x = 0.504.
    const auto crossing = [&](const std::function<double(double)>& function) {
      const Drawing drawing = drawn(along(count), sampled(count, function), {}, limits);
      double most = 0;
      for (int column = 55; column < 65; ++column) most = std::max(most, drawing.at(45, column));
      return most;
    };
    CHECK(crossing([](double t) { return std::tan((t - 0.504) * 3 + std::numbers::pi / 2); }) == 0);
    CHECK(crossing([](double t) { return 0.1 / (t - 0.504); }) == 0);
    CHECK(crossing([](double t) { return t < 0.504 ? 5 : -5; }) > 0.9);
    CHECK(crossing([](double t) { return t < 0.504 ? 10 * t : 10 * t - 10; }) > 0.9);
  }
}

BACKEND_TEST("plot: any finite values and limits draw the same line") {
  const Drawing expected = every_point({0, 1}, {0, 1});
  for (const double end : {1e-290, 1.0, 1.7e308}) {
    const Values ends{-end, end};
    CHECK(worst_difference(drawn(ends, ends, {}, {{-end, end}, {-end, end}}), expected) < 0.01);
  }
  CHECK(worst_difference(drawn({0, 1e30}, {0, 1e30}), expected) < 0.01);
  CHECK(drawn({}, {}).total() == 0);
}

BACKEND_TEST("plot: markers have their shapes' areas, at their points") {
  constexpr double r = 20;
  const double side = 2 * 0.88 * r;
  const auto arms = [](double length) { return 2 * length * 0.44 * r - 0.44 * r * 0.44 * r; };
  for (const auto& [marker, area] : {std::pair(Marker::circle, std::numbers::pi * r * r),
                                     {Marker::square, side * side},
                                     {Marker::diamond, side * side},
                                     {Marker::triangle, std::sqrt(27.0) * 0.68 * r * 0.68 * r},
                                     {Marker::cross, arms(2.6 * r)},
                                     {Marker::plus, arms(2.4 * r)}}) {
    const Drawing drawing =
        drawn({0.25, 0.7}, {0.6, NAN}, {.line_width = 0, .marker = marker, .marker_size = 2 * r});
    CHECK(drawing.total() == doctest::Approx(area).epsilon(0.02));
    glm::dvec2 moment(0);
    for (int at = 0; at < Drawing::width * Drawing::height; ++at) {
      moment += drawing.ink[at] * (glm::dvec2(at % Drawing::width, at / Drawing::width) + 0.5);
    }
    CHECK(distance(moment / drawing.total(), glm::dvec2(30, 36)) < 0.1);
  }
}

BACKEND_TEST("plot: a large scatter shows its density, and markers again close up") {
  Values x;
  Values y;
  const std::array counts{1, 30, 900, 27'000};
  for (int heap = 0; heap < 4; ++heap) {
    x.insert(x.end(), counts[heap], (100.5 - 20 * heap) / Drawing::width);
    y.insert(y.end(), counts[heap], 1 - 30.5 / Drawing::height);
  }
  const Ink ink{.colour = {100, 100, 100, 255}, .line_width = 0, .marker = Marker::circle};
  const Drawing density = drawn(x, y, ink);
  CHECK(density.at(30, 100) > 0.2);
  for (const int column : {40, 60, 80})
    CHECK(density.at(30, column) > density.at(30, column + 20) + 0.05);
  CHECK(density.at(30, 102) == 0);
  const Drawing close = drawn(x, y, ink, {{0.75, 1}, {0, 1}});
  CHECK(close.total() == doctest::Approx(std::numbers::pi * 3.5 * 3.5 * 155 / 255).epsilon(0.03));
}

TEST_CASE("plot: the back ends ink the same pixels [cuda]" * doctest::skip(!test::has_gpu())) {
  Values y = noise(100'000);
  for (std::size_t at = 0; at < y.size(); ++at)
    y[at] *= at % 7001 == 0 ? NAN : std::sin(static_cast<double>(at) / 9e3);
  for (const Values& x :
       {along(100'000), sampled(100'000, [](double t) { return std::sin(5 * t); })}) {
    for (const Ink& ink : {Ink{}, Ink{{200, 90, 10, 255}, 0, Marker::triangle}}) {
      for (const Limits limits : {unit_square, Limits{{0.2, 0.203}, {-1, 1}}}) {
        const auto on = [&](Backend backend) {
          const ScopedContext scope(test::shared_context(backend));
          return drawn(x, y, ink, limits).ink;
        };
        CHECK(on(Backend::cpu) == on(Backend::cuda));
      }
    }
  }
}

BACKEND_TEST("plot: the demo's functions") {
  const Functions found = sample_functions({0, 0.1}, 63);
  const auto check = [](const Stream<float>& values, double (*function)(double)) {
    std::vector<float> expected(63);
    for (int at = 0; at < 63; ++at) expected[at] = static_cast<float>(function(0.1 * at));
    CHECK(to_vector(values) == expected);
  };
  check(found.sine, std::sin);
  check(found.cosine, std::cos);
  check(found.tangent, std::tan);
  check(found.log10, std::log10);
}

BACKEND_TEST("plot: a series follows its stream, and refuses what it cannot draw") {
  Stream<double> y = to_stream(Values(5000, 1));
  Series series(Spacing{10, -2}, y);
  streamRead(y.domain(2000, 2001), std::array{7.0});
  series.refresh();
  CHECK(series.y_extent() == Interval{1, 7});
  CHECK(series.x_extent() == Interval{-9988, 10});
  CHECK(series.y_extent({-3000, 0}) == Interval{1, 1});

  CHECK_THROWS_WITH_AS(Series(to_stream(Values(3)), y), "plot: x has 3 values, but y has 5000",
                       ArgumentError);
  CHECK_THROWS_AS(Series(y, Spacing{}), ArgumentError);
  CHECK_THROWS_AS(Series(Spacing{0, NAN}, y), ArgumentError);
  CHECK_THROWS_AS(Series(y, y).reduce({0, 1, 10}), ArgumentError);
  CHECK_THROWS_AS(drawn({0}, {0}, {}, {{1, 1}, {0, 1}}), ArgumentError);
  CHECK_THROWS_AS(drawn({0}, {0}, {.line_width = -1}), ArgumentError);
}

}  // namespace
}  // namespace rill::plotting
