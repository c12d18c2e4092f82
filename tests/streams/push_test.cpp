#include "support/backends.hpp"
#include "support/values.hpp"

#include <rill/streams/run.hpp>

namespace {

using rill::Push;
using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using std::vector;

RILL_KERNEL void repeat(int value, Push<int> copies) {
  for (int copy = 0; copy < value % 4; ++copy) copies.push(value * 4 + copy);
}

RILL_KERNEL void separate(int value, Push<int> odd, Push<double> even, int& visits,
                          std::int64_t& place, rill::Scatter<int> total) {
  place = value % 2 == 1 ? odd.push(value) : even.push(value);
  ++visits;
  total.atomic_add(0, value);
}

RILL_KERNEL void count_to(int count, Push<int> numbers) {
  for (int number = 0; number < count; ++number) numbers.push(number);
}

template <int Max>
RILL_KERNEL void spell(int value, Push<int, Max> digits) {
  for (int digit = 0; digit < value % 10; ++digit) digits.push(10 * value + digit);
}

RILL_KERNEL void split(int value, int limit, Push<int, 1> low, Push<double, 2> high, int& visits) {
  ++visits;
  if (value < limit) {
    low.push(value);
  } else {
    high.push(value);
    high.push(-value);
  }
}

RILL_KERNEL void split_mixed(int value, Push<int, 1> bounded, Push<int> any) {
  for (int copy = 0; copy < value; ++copy) any.push(value);
  for (int copy = 1; copy < value; ++copy) bounded.push(value);
}

template <class Kept>
RILL_KERNEL void keep_repeats(int key, rill::Scatter<int> seen, Kept kept) {
  if (seen.atomic_add(key, 1) > 0) kept.push(key);
}

}  // namespace

BACKEND_TEST("push: values come in order at every size") {
  Stream<int> copies = to_stream(vector{7, 7, 7});
  for (const int size : rill::test::sweep_sizes) {
    const vector<int> values = rill::test::random_values<int>(size, 1'000'000);
    vector<int> expected;
    for (const int value : values) {
      for (int copy = 0; copy < value % 4; ++copy) expected.push_back(value * 4 + copy);
    }
    rill::run<repeat>(to_stream(values), copies);
    CHECK(to_vector(copies) == expected);
  }
}

BACKEND_TEST("push: other outputs are written once") {
  Stream<int> odd;
  Stream<double> even;
  Stream<int> visits = to_stream(vector{0, 0, 0, 0, 0});
  Stream<std::int64_t> places(5);
  Stream<int> total = to_stream(vector{0});
  rill::run<separate>(to_stream(vector{1, 2, 4, 7, 8}), odd, even, visits, places, total);
  CHECK(to_vector(odd) == vector{1, 7});
  CHECK(to_vector(even) == vector{2.0, 4.0, 8.0});
  CHECK(to_vector(visits) == vector{1, 1, 1, 1, 1});
  CHECK(to_vector(places) == vector<std::int64_t>{0, 0, 1, 1, 2});
  CHECK(to_vector(total) == vector{22});
}

BACKEND_TEST("push: a stream can feed itself, or be appended to") {
  Stream<int> numbers = to_stream(vector{3, 0, 2});
  rill::run<count_to>(numbers, numbers);
  CHECK(to_vector(numbers) == vector{0, 1, 2, 0, 1});
  rill::run<count_to>(numbers, rill::append(numbers));
  CHECK(to_vector(numbers) == vector{0, 1, 2, 0, 1, 0, 0, 1, 0});
}

BACKEND_TEST("push: one invocation may push many values") {
  Stream<int> numbers;
  rill::run<count_to>(rill::over(2), 100'000, numbers);
  CHECK(to_vector(rill::slice(numbers, 99'999, 100'002)) == vector{99'999, 0, 1});
  CHECK(numbers.size() == 200'000);
}

BACKEND_TEST("push: with a bound, values come in order at every size") {
  Stream<int> digits;
  for (const int size : rill::test::sweep_sizes) {
    vector<int> values = rill::test::random_values<int>(size, 1'000'000);
    vector<int> expected;
    for (int& value : values) {
      value = value / 10 * 10 + value % 4;
      for (int digit = 0; digit < value % 10; ++digit) expected.push_back(10 * value + digit);
    }
    rill::run<spell<3>>(to_stream(values), digits);
    CHECK(to_vector(digits) == expected);
    rill::run<spell<40>>(to_stream(values), digits);
    CHECK(to_vector(digits) == expected);
  }
}

BACKEND_TEST("push: past the bound it throws, and the stream stays as it was") {
  const Stream<int> values = to_stream(vector{2, 0, 3, 1});
  Stream<int> digits;
  rill::run<spell<3>>(values, digits);
  CHECK_THROWS_WITH_AS(rill::run<spell<2>>(values, digits),
                       "spell: an invocation pushed more than its bound of 2", rill::SizeError);
  CHECK_THROWS_AS(rill::run<spell<2>>(values, rill::append(digits)), rill::SizeError);
  CHECK(to_vector(digits) == vector{20, 21, 30, 31, 32, 10});
  rill::run<spell<2>>(values.domain(0, 2), rill::append(digits));
  CHECK(to_vector(digits) == vector{20, 21, 30, 31, 32, 10, 20, 21});
}

BACKEND_TEST("push: several with bounds run once, over rows and domains") {
  Stream<int> table(3, 4);
  rill::streamRead(table, vector{1, 5, 2, 0, 4, 3, 6, 0, 0, 0, 0, 0});
  Stream<int> visits(2, 3);
  rill::fill(visits, 0);
  Stream<int> low;
  Stream<double> high;
  rill::run<split>(table.domain({0, 0}, {2, 3}), 3, low, high, visits);
  CHECK(to_vector(low) == vector{1, 2});
  CHECK(to_vector(high) == vector<double>{5, -5, 4, -4, 3, -3, 6, -6});
  CHECK(to_vector(visits) == vector(6, 1));
}

BACKEND_TEST("push: a bound holds beside a Push without one") {
  Stream<int> bounded;
  Stream<int> any;
  rill::run<split_mixed>(to_stream(vector{2, 1, 2}), bounded, any);
  CHECK(to_vector(bounded) == vector{2, 2});
  CHECK(to_vector(any) == vector{2, 2, 1, 2, 2});
  CHECK_THROWS_WITH(rill::run<split_mixed>(to_stream(vector{3}), bounded, any),
                    doctest::Contains("bound of 1"));
  CHECK_THROWS_WITH(rill::run<split_mixed>(to_stream(vector{1}), any, any),
                    doctest::Contains("overlaps"));
}

BACKEND_TEST("push: a rare value does not keep the room that the bound took") {
  Stream<int> values(1'000'000);
  rill::fill(values, 0);
  rill::fill(values.domain(7, 8), 1);
  Stream<int> digits;
  rill::run<spell<3>>(values, digits);
  CHECK(to_vector(digits) == vector{10});
  CHECK(digits.capacity() < 1000);
}

BACKEND_TEST("push: one that a Scatter steers needs a bound, and is told so") {
  const Stream<int> keys = to_stream(vector{1, 1, 2, 2, 2, 3});
  Stream<int> kept;
  rill::run<keep_repeats<Push<int, 1>>>(keys, to_stream(vector(4, 0)), kept);
  CHECK_THROWS_WITH(rill::run<keep_repeats<Push<int>>>(keys, to_stream(vector(4, 0)), kept),
                    doctest::Contains("give its Push a bound"));
  CHECK(to_vector(kept) == vector{1, 2, 2});
}
