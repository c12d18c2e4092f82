#include "support/backends.hpp"
#include "support/values.hpp"

#include <rill/streams/reduce.hpp>
#include <rill/streams/scan.hpp>
#include <rill/streams/sort.hpp>

#include <numeric>

namespace {

using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using rill::test::random_values;
using rill::test::sweep_sizes;
using std::vector;

// Composes maps x -> a x + b, with a in the high half: associative, but not commutative.
struct Compose {
  RILL_KERNEL std::uint64_t operator()(std::uint64_t f, std::uint64_t g) const {
    const auto a = static_cast<std::uint32_t>(g >> 32) | 1;
    const std::uint32_t product = (static_cast<std::uint32_t>(f >> 32) | 1) * a;
    const std::uint32_t offset = a * static_cast<std::uint32_t>(f) + static_cast<std::uint32_t>(g);
    return std::uint64_t{product} << 32 | offset;
  }
};

RILL_KERNEL std::int64_t weighted(rill::Index at, int value) { return at.x * value; }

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
      std::iota(order.begin(), order.end(), 0);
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
