#include "kernels/compare.hpp"
#include "support/backends.hpp"
#include "support/files.hpp"

#include <bench/opensubdiv.hpp>
#include <rill/models/mesh_file.hpp>

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <sstream>

using namespace rill;
using namespace rill::test;

namespace {

/// Runs an example that was built beside the tests, on the current back end, and returns the
/// numbers among the words that it prints.
std::vector<double> run_example(std::string_view name, std::string_view arguments = "") {
  const TemporaryFolder folder;
  const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
  const std::string line =
      fmt::format("RILL_BACKEND={} '{}' {} >'{}'", backend_name(Context::current().backend()),
                  program.string(), arguments, (folder / "out").string());
  REQUIRE(std::system(line.c_str()) == 0);

  std::vector<double> numbers;
  std::istringstream words(read_bytes(folder / "out"));
  for (std::string word; words >> word;) {
    if (double number = 0; std::istringstream(word) >> number) numbers.push_back(number);
  }
  return numbers;
}

void check_prints(std::string_view name, const std::vector<double>& expected) {
  const std::vector<double> printed = run_example(name);
  REQUIRE(printed.size() == expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    CAPTURE(i);
    CHECK(printed[i] == doctest::Approx(expected[i]).epsilon(2e-5));
  }
}

/// The discounted mean payoff over the lognormal distribution, by the midpoint rule. `side` is 1
/// for a call and -1 for a put.
double option_value(double strike, double side) {
  const double rate = 0.05;
  const double years = 2;
  const double variance = 0.2 * 0.2 * years;
  const double step = 1e-3;
  double sum = 0;
  for (int i = -10'000; i < 10'000; ++i) {
    const double z = (i + 0.5) * step;
    const double price = 100 * std::exp(rate * years - variance / 2 + std::sqrt(variance) * z);
    sum += std::max(side * (price - strike), 0.0) * std::exp(-z * z / 2) * step;
  }
  return std::exp(-rate * years) * sum / std::sqrt(2 * std::numbers::pi);
}

}  // namespace

BACKEND_TEST("examples: saxpy") { check_prints("rill-saxpy", {10.5, 21, 31.5, 42}); }

BACKEND_TEST("examples: Black-Scholes gives the expected payoffs") {
  std::vector<double> values;
  for (const double side : {1, -1}) {
    for (const double strike : {80, 90, 100, 110, 120})
      values.push_back(option_value(strike, side));
  }
  check_prints("rill-black-scholes", values);
}

BACKEND_TEST("examples: the image filter is the mean of four 2 x 2 boxes") {
  const auto checker = [](int y, int x) {
    return 160 * ((std::clamp(y, 0, 6) / 3 + std::clamp(x, 0, 9) / 3) % 2);
  };
  const auto box = [&](int y, int x) {
    return (checker(y, x) + checker(y, x + 1) + checker(y + 1, x) + checker(y + 1, x + 1)) / 4.0;
  };
  std::vector<double> pixels;
  for (int y = 0; y < 7; ++y) {
    for (int x = 0; x < 10; ++x) {
      pixels.push_back((box(y - 1, x - 1) + box(y - 1, x) + box(y, x - 1) + box(y, x)) / 4);
    }
  }
  check_prints("rill-image-filter", pixels);
}

BACKEND_TEST("examples: conjugate gradient finds the parabola") {
  std::vector<double> parabola(20);
  for (int i = 0; i < 20; ++i) parabola[i] = (i + 1) * (20 - i) / 2.0;
  check_prints("rill-conjugate-gradient", parabola);
}

BACKEND_TEST("examples: Floyd-Warshall agrees with Bellman-Ford") {
  const int vertices = 11;
  std::vector<double> table;
  for (int source = 0; source < vertices; ++source) {
    std::vector<double> distances(vertices, INFINITY);
    distances[source] = 0;
    for (int step = 0; step < vertices * vertices; ++step) {
      const int from = step % vertices;
      for (const auto& [to, length] : {std::pair(from + 1, 2), std::pair(from * 3, 3)}) {
        distances[to % vertices] = std::min(distances[to % vertices], distances[from] + length);
      }
    }
    table.insert(table.end(), distances.begin(), distances.end());
  }
  check_prints("rill-floyd-warshall", table);
}

BACKEND_TEST("examples: the Haar wavelet gives the products with its basis") {
  const std::vector<double> signal{9, 7, 3, 5, 6, 10, 2, 7};
  const auto sum = [&](int first, int count) {
    return std::accumulate(signal.begin() + first, signal.begin() + first + count, 0.0);
  };
  std::vector<double> products{sum(0, 8) / 8};
  for (const int half : {4, 2, 1}) {
    for (int first = 0; first < 8; first += 2 * half) {
      products.push_back((sum(first, half) - sum(first + half, half)) / (2 * half));
    }
  }
  check_prints("rill-haar-wavelet", products);
}

BACKEND_TEST("examples: prime factors") {
  check_prints("rill-prime-factors", {2, 2, 3, 97, 7, 11, 13});
}

BACKEND_TEST("examples: the subdivided mesh is OpenSubdiv's") {
  const TemporaryFolder folder;
  const std::string cage = case_file("octahedron.ply");
  const std::string smooth = folder / "smooth.ply";
  CHECK(run_example("rill-subdivide-mesh", fmt::format("'{}' '{}'", cage, smooth)) ==
        std::vector<double>{8, 128});
  const Mesh theirs = opensubdiv::subdivide(read_mesh(cage).mesh, {.levels = 2, .limit = true});
  CHECK(unmatched_triangles(read_mesh(smooth).mesh, theirs, 1e-5) == 0);
}
