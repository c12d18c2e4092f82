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
