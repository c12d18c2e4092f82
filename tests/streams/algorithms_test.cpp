#include "kernels.hpp"
#include "support/backends.hpp"
#include "support/values.hpp"

#include <rill/streams/reduce.hpp>
#include <rill/streams/scan.hpp>
#include <rill/streams/scatter_op.hpp>
#include <rill/streams/sort.hpp>

#include <glm/mat2x2.hpp>

#include <numeric>

namespace {

using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using rill::test::Compose;
using rill::test::random_values;
using rill::test::sweep_sizes;
using std::vector;

RILL_KERNEL std::int64_t weighted(rill::Index at, int value) { return at.x * value; }

RILL_KERNEL std::int64_t widen(std::uint8_t value) { return value; }

RILL_KERNEL void keep_zero(rill::Index at, std::uint8_t value, rill::Push<std::uint8_t, 1> kept) {
  if (value == 0) kept.push(static_cast<std::uint8_t>(at.x >> 24));
}

RILL_KERNEL int product(int a, int b) { return a * b; }

template <class T>
Stream<T> shaped(const rill::Shape& shape, const vector<T>& values) {
  Stream<T> stream(shape);
  rill::streamRead(stream, values);
  return stream;
}

/// Composes the blocks of the values by a plain loop.
vector<std::uint64_t> composed(const vector<std::uint64_t>& maps, const rill::Shape& source,
                               const rill::Shape& grid) {
  vector<std::optional<std::uint64_t>> sums(grid.size());
  for (std::int64_t at = 0; at < source.size(); ++at) {
    const rill::Index in = source.index(at);
    auto& sum = sums[grid.linear({in.w * grid.w / source.w, in.z * grid.z / source.z,
                                  in.y * grid.y / source.y, in.x * grid.x / source.x, 0})];
    sum = sum ? Compose{}(*sum, maps[at]) : maps[at];
  }
  vector<std::uint64_t> results(sums.size());
  std::ranges::transform(sums, results.begin(), [](auto sum) { return sum.value_or(0); });
  return results;
}

}  // namespace

BACKEND_TEST("reduce: sums and extremes at every size") {
  for (const int size : sweep_sizes) {
    const vector<int> values = random_values<int>(size, 1000);
    const Stream<int> stream = to_stream(values);
    CHECK(rill::reduce(stream, rill::Sum{}) == std::accumulate(values.begin(), values.end(), 0));

    std::int64_t expected = 5;
    for (int at = 0; at < size; ++at) expected += std::int64_t{at} * values[at];
    CHECK(rill::transform_reduce<weighted>(rill::Sum{}, std::int64_t{5}, stream) == expected);

    if (size > 0) {
      CHECK(rill::reduce(stream, rill::Max{}) == std::ranges::max(values));
    } else {
      CHECK_THROWS_AS(rill::reduce(stream, rill::Max{}), rill::ArgumentError);
    }
  }
}

BACKEND_TEST("reduce: extremes pass over NaN, wherever it is") {
  for (const int size : {8, 100, 100'000}) {
    for (int gap = 0; gap < 4; ++gap) {
      vector<float> values(size);
      for (int at = gap; at < size; at += 8) values[at] = NAN;
      values[size - 3] = 9;
      values[size - 4] = -9;
      CHECK(rill::reduce(to_stream(values), rill::Max{}) == 9);
      CHECK(rill::reduce(to_stream(values), rill::Min{}) == -9);
    }
  }
}

BACKEND_TEST("reduce and scan: operands keep their order") {
  constexpr std::uint64_t start = 12345;
  for (const int size : sweep_sizes) {
    const vector maps = random_values<std::uint64_t>(size, UINT64_MAX);
    Stream<std::uint64_t> stream = to_stream(maps);
    CHECK(rill::reduce(stream, Compose{}, start) ==
          std::accumulate(maps.begin(), maps.end(), start, Compose{}));

    vector<std::uint64_t> expected(size);
    Stream<std::uint64_t> scanned(size);
    rill::inclusive_scan(stream, scanned, Compose{});
    std::partial_sum(maps.begin(), maps.end(), expected.begin(), Compose{});
    CHECK(to_vector(scanned) == expected);

    rill::exclusive_scan(stream, stream, Compose{}, start);
    std::exclusive_scan(maps.begin(), maps.end(), expected.begin(), start, Compose{});
    CHECK(to_vector(stream) == expected);
  }
}

BACKEND_TEST("sort: equal keys keep their order") {
  for (const int size : sweep_sizes) {
    for (const int bits : {7, 20, 32}) {
      const vector keys = random_values<std::uint32_t>(size, std::uint64_t{1} << bits);
      vector<int> order(size);
      std::iota(order.begin(), order.end(), 0);  // NOLINT(modernize-use-ranges): C++20
      Stream<std::uint32_t> key_stream = to_stream(keys);
      Stream<int> order_stream = to_stream(order);
      rill::sort_by_key(key_stream, order_stream, bits);
      std::ranges::sort(order, {}, [&](int at) { return std::pair(keys[at], at); });
      CHECK(to_vector(order_stream) == order);
      CHECK(std::ranges::is_sorted(to_vector(key_stream)));
    }
  }
}

BACKEND_TEST("sort: negative numbers and infinities") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  Stream<float> reals = to_stream(vector{2.5F, -infinity, -1.0F, 0.0F, infinity, -3e-40F, 1e-3F});
  rill::sort(reals);
  CHECK(to_vector(reals) == vector{-infinity, -1.0F, -3e-40F, 0.0F, 1e-3F, 2.5F, infinity});

  Stream<std::int64_t> whole = to_stream(vector<std::int64_t>{5, INT64_MIN, -2, INT64_MAX, 0});
  rill::sort(whole);
  CHECK(to_vector(whole) == vector<std::int64_t>{INT64_MIN, -2, 0, 5, INT64_MAX});
  CHECK_THROWS_AS(rill::sort(whole, 10), rill::ArgumentError);
}

BACKEND_TEST("reduce: to rows, columns and tiles") {
  const Stream<int> table = shaped({2, 4}, vector{1, 2, 3, 4, 5, 6, 7, 8});
  const auto sums = [&](const rill::Shape& shape) {
    Stream<int> result(shape);
    rill::reduce(table, rill::Sum{}, result);
    return to_vector(result);
  };
  CHECK(sums({1, 2}) == vector{14, 22});
  CHECK(sums({2, 1}) == vector{10, 26});
  CHECK(sums({2, 2}) == vector{3, 7, 11, 15});
  CHECK_THROWS_WITH(sums({1, 3}),
                    "reduce: the result's shape, 3, does not divide the source's, 2 x 4");

  Stream<int> result = shaped({2, 2}, vector{9, 9, 9, 9});
  rill::transform_reduce<product>(rill::Sum{}, result.domain({0, 1}, {2, 2}), table, table);
  CHECK(to_vector(result) == vector{9, 30, 9, 174});
  CHECK_THROWS_WITH(rill::reduce(result, rill::Sum{}, result.domain({0, 0}, {1, 2})),
                    doctest::Contains("overlaps"));
  rill::reduce(Stream<int>(0, 2), rill::Sum{}, result.domain({0, 0}, {1, 2}));
  CHECK(to_vector(result) == vector{0, 0, 9, 174});
}

BACKEND_TEST("reduce: blocks of every form keep their order") {
  using rill::Shape;
  for (const auto& [source, grid] :
       vector<std::pair<Shape, Shape>>{{{50'001, 16}, {50'001, 1}},
                                       {{50'001, 16}, {1, 16}},
                                       {{3, 300'007}, {3, 1}},
                                       {{3, 300'007}, {1, 300'007}},
                                       {{1001, 7}, {1001, 1}},
                                       {{600, 900}, {20, 100}},
                                       {{600, 900}, {2, 3}},
                                       {{40, 10'000}, {2, 2}},
                                       {{6, 10, 21, 35}, {2, 5, 3, 5}},
                                       {{6, 10, 21, 35}, {1, 1, 21, 35}},
                                       {{6, 10, 21, 35}, {6, 2, 1, 1}},
                                       {{5, 5}, {5, 5}},
                                       {90'000, 300}}) {
    CAPTURE(rill::shape_text(source) + " to " + rill::shape_text(grid));
    const vector maps = random_values<std::uint64_t>(static_cast<int>(source.size()), UINT64_MAX);
    Stream<std::uint64_t> result(grid);
    rill::reduce(shaped(source, maps), Compose{}, result);
    CHECK(to_vector(result) == composed(maps, source, grid));
  }
}

BACKEND_TEST("reduce: domains, generated inputs, functors and vectors") {
  const Stream<std::uint64_t> maps =
      shaped({300, 500}, random_values<std::uint64_t>(150'000, UINT64_MAX));
  const auto part = maps.domain({7, 11}, {290, 444});
  CHECK(rill::reduce(part, Compose{}) == composed(to_vector(part), part.shape(), 1)[0]);

  CHECK(rill::reduce(rill::ramp(1000, 0, 1000), rill::Sum{}) == 499'500);
  CHECK(rill::reduce(to_stream(vector{1, 2, 3, 4}), rill::Product{}) == 24);
  CHECK(rill::transform_reduce([] RILL_LAMBDA(int a) { return 10 * a; }, rill::Sum{}, 0,
                               to_stream(vector{1, 2, 3, 4})) == 100);
  CHECK(rill::reduce(to_stream(vector(5, glm::vec2(1, 2))), rill::Sum{}) == glm::vec2(5, 10));
}

BACKEND_TEST("reduce: a float sum repeats, and loses little") {
  const Stream<float> values = to_stream(vector(5'000'003, 0.1F));
  const float sum = rill::reduce(values, rill::Sum{});
  CHECK(sum == doctest::Approx(500'000.3).epsilon(1e-5));
  for (int turn = 0; turn < 5; ++turn) CHECK(rill::reduce(values, rill::Sum{}) == sum);
}

BACKEND_TEST("scan and sort: rows run on, and a domain's outside is left alone") {
  Stream<int> table = shaped({4, 3}, vector{0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0});
  rill::inclusive_scan(table, table);
  CHECK(to_vector(table) == vector{0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2});
  const auto column = table.domain({0, 1}, {4, 2});
  rill::exclusive_scan(rill::constant({4, 1}, -2), column);
  CHECK(to_vector(column) == vector{0, -2, -4, -6});
  rill::sort(column);
  CHECK(to_vector(table) == vector{0, -6, 0, 1, -4, 1, 1, -2, 1, 2, 0, 2});
}

BACKEND_TEST("scatter_op and gather_op: Brook's examples") {
  const Stream<int> indices = to_stream(vector{2, 0, 2, 1});
  const auto scattered = [&](int start, auto op) {
    Stream<int> table = to_stream(vector(4, start));
    rill::scatter_op(table, indices, to_stream(vector{1, 2, 3, 4}), op);
    return to_vector(table);
  };
  CHECK(scattered(0, rill::Sum{}) == vector{2, 4, 4, 0});
  CHECK(scattered(0, rill::Assign{}) == vector{2, 4, 3, 0});
  CHECK(scattered(5, rill::Product{}) == vector{10, 20, 15, 5});

  Stream<int> table = to_stream(vector{10, 20, 30});
  Stream<int> results(4);
  rill::gather_op(results, indices, table, rill::Increment{});
  CHECK(to_vector(results) == vector{30, 10, 31, 20});
  CHECK(to_vector(table) == vector{11, 21, 32});
  rill::gather_op(results, to_stream(vector{-3, 9, 1, 1}), table);
  CHECK(to_vector(results) == vector{11, 32, 21, 21});
}

BACKEND_TEST("scatter_op: floats round as in a serial loop, and stray indices are skipped") {
  vector<int> indices = random_values<int>(200'000, 70);
  const vector<float> values = random_values<float>(200'000, 100'000'000);
  vector<float> expected(64, 0.5F);
  Stream<float> table = to_stream(expected);
  for (std::size_t at = 0; at < values.size(); ++at) {
    indices[at] -= 3;
    if (indices[at] >= 0 && indices[at] < 64) expected[indices[at]] += values[at];
  }
  rill::scatter_op(table, to_stream(indices), to_stream(values), rill::Sum{});
  CHECK(to_vector(table) == expected);
}

TEST_CASE("algorithms: a stream past 2^31 elements [cuda]" *
          doctest::skip(!rill::test::has_gpu())) {
  const rill::ScopedContext scope(rill::Backend::cuda);
  constexpr std::int64_t size = (std::int64_t{1} << 31) + 5;
  Stream<std::uint8_t> bytes(size);
  rill::fill(bytes, 1);
  rill::fill(bytes.domain(size - 2, size - 1), 0);
  CHECK(rill::transform_reduce<widen>(rill::Sum{}, std::int64_t{0}, bytes) == size - 1);
  CHECK(rill::reduce(bytes, rill::Min{}) == 0);

  Stream<std::uint8_t> kept;
  rill::run<keep_zero>(bytes, kept);
  CHECK(to_vector(kept) == vector<std::uint8_t>{128});
  rill::inclusive_scan(bytes, bytes);
  CHECK(to_vector(bytes.domain(size - 3, size)) == vector<std::uint8_t>{3, 3, 4});
}

BACKEND_TEST("reduce: a Product of matrices keeps its order") {
  vector<glm::mat2> matrices;
  glm::mat2 expected(1);
  // Quarter turns and mirrors, whose products are exact.
  for (const int pick : random_values<int>(10'000, 2)) {
    matrices.push_back(pick == 0 ? glm::mat2(0, 1, -1, 0) : glm::mat2(1, 0, 0, -1));
    expected *= matrices.back();
  }
  CHECK(rill::reduce(to_stream(matrices), rill::Product{}, glm::mat2(1)) == expected);
}

BACKEND_TEST("reduce: neither the values nor the start are narrowed") {
  CHECK(rill::reduce(to_stream(vector<std::uint8_t>(1000, 200)), rill::Sum{}, 0) == 200'000);
  CHECK(rill::reduce(to_stream(vector(100, 0.25F)), rill::Sum{}, 0) == 25);
  CHECK(rill::reduce(to_stream(vector{2, 3, 4}), rill::Function<product>{}) == 24);
  CHECK(rill::reduce(to_stream(vector<glm::vec2>{{1, 5}, {2, 3}}), rill::Min{}) == glm::vec2(1, 3));
}
