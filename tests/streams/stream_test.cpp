// A stream's memory.

#include "kernels.hpp"
#include "support/backends.hpp"
#include "support/values.hpp"

#include <rill/streams/run.hpp>

namespace {

using doctest::Contains;
using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using rill::test::accumulate;
using rill::test::random_values;
using std::vector;

RILL_KERNEL void mark(rill::Index at, std::uint8_t& value) {
  value = static_cast<std::uint8_t>(at.x >> 26);
}

}  // namespace

BACKEND_TEST("streams: swap, resize and slices") {
  Stream<int> a = to_stream(vector{1, 2, 3});
  Stream<int> b = to_stream(vector{9});
  rill::streamSwap(a, b);
  CHECK(to_vector(a) == vector{9});
  b.resize(1000);
  rill::fill(rill::slice(b, 2, 1000), 7);
  CHECK(to_vector(rill::slice(b, 0, 4)) == vector{1, 2, 7, 7});
  CHECK_THROWS_AS(rill::slice(b, 5, 1001), rill::ArgumentError);
}

BACKEND_TEST("streams: a large transfer arrives whole") {
  const vector values = random_values<std::uint8_t>(40'000'003, 256);
  CHECK(to_vector(to_stream(values)) == values);
}

BACKEND_TEST("streams: sizes past 32 bits") {
  const std::int64_t size = (std::int64_t{1} << 32) + 3;
  if (rill::Context::current().available_bytes() < 2 * std::size_t{size}) {
    CHECK_THROWS_AS(Stream<double>(size * 8), rill::SizeError);
    return;
  }
  {
    Stream<std::uint8_t> bytes(size);
    rill::run<mark>(bytes);
    CHECK(to_vector(rill::slice(bytes, size - 5, size)) ==
          vector<std::uint8_t>{63, 63, 64, 64, 64});
  }
  rill::Context::current().trim();
}

BACKEND_TEST("streams: running out of memory gives the size and leaves the streams usable") {
  Stream<int> values = to_stream(vector{1, 2, 3});
  CHECK_THROWS_WITH_AS(values.resize(std::int64_t{1} << 40), Contains("4.4 TB"), rill::OutOfMemory);
  rill::run<accumulate>(1, values);
  CHECK(to_vector(values) == vector{2, 3, 4});
}
