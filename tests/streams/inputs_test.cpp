// Resizing, generated inputs and domains.

#include "support/backends.hpp"

#include <rill/streams/run.hpp>

#include <numeric>

namespace {

using doctest::Contains;
using rill::Shape;
using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using std::vector;

RILL_KERNEL void spell_place(rill::Index at, int& code) {
  code = static_cast<int>(100 * at.y + at.x);
}
RILL_KERNEL void add(int a, int b, int& sum) { sum = a + b; }
RILL_KERNEL void own_column(rill::Indexed<int> input, int& code) {
  code = input.value * 10 + static_cast<int>(input.index.x);
}
RILL_KERNEL void fetch_at(int at, rill::Gather<int> values, int& result) { result = values(at); }
RILL_KERNEL void add_up(int a, int b, rill::Push<int> sums) { sums.push(a + b); }
RILL_KERNEL void reverse(rill::Index at, rill::Table<int> from, rill::Scatter<int> to) {
  to.store(at.x, from[from.size() - 1 - at.x]);
}

/// 100 times the row, plus the column.
Stream<int> codes(const Shape& shape) {
  Stream<int> stream(shape);
  rill::run<spell_place>(stream);
  return stream;
}

template <class Source>
auto read_as(const Source& source, const Shape& shape) {
  Stream<rill::ElementOf<Source>> result(shape);
  rill::fill(result, source);
  return to_vector(result);
}

}  // namespace

BACKEND_TEST("resizing: inputs are stretched and thinned at whole ratios") {
  CHECK(read_as(codes(5), 10) == vector{0, 0, 1, 1, 2, 2, 3, 3, 4, 4});
  CHECK(read_as(codes(10), 5) == vector{0, 2, 4, 6, 8});
  CHECK(read_as(codes({2, 15}), {4, 5}) ==
        vector{0, 3, 6, 9, 12, 0, 3, 6, 9, 12, 100, 103, 106, 109, 112, 100, 103, 106, 109, 112});
  CHECK(read_as(to_stream(vector{7, 8}), {2, 2}) == vector{7, 8, 7, 8});
  CHECK_THROWS_WITH(read_as(codes(3), 7), Contains("of shape 3, cannot be resized to 7"));
  CHECK_THROWS_AS(read_as(Stream<int>(), 7), rill::ArgumentError);
}

BACKEND_TEST("resizing: any ratio can be asked for") {
  CHECK(read_as(rill::resized(to_stream(vector{10, 20, 30})), 7) ==
        vector{10, 10, 10, 20, 20, 30, 30});
  CHECK(read_as(rill::resized(codes(5)), 3) == vector{0, 1, 3});

  // Long enough for threads, and for a product of 32 bits to overflow.
  for (const auto& [from, to] : {std::pair<std::int64_t, std::int64_t>{100'000, 100'000},
                                 {100'003, 250'007},
                                 {250'007, 100'003}}) {
    vector<int> expected(to);
    for (std::int64_t at = 0; at < to; ++at) expected[at] = static_cast<int>(at * from / to);
    CHECK(read_as(rill::resized(codes(from)), to) == expected);
  }
}

BACKEND_TEST("resizing: a row and a column make a table") {
  Stream<int> sums;
  rill::run<add_up>(codes({2, 1}), codes({1, 3}), sums);
  CHECK(to_vector(sums) == vector{0, 1, 2, 100, 101, 102});
}

BACKEND_TEST("resizing: an input's index is its own") {
  Stream<int> result(6);
  rill::run<own_column>(to_stream(vector{7, 8, 9}), result);
  CHECK(to_vector(result) == vector{70, 70, 81, 81, 92, 92});
}

BACKEND_TEST("generated: ramps leave out their end, and take no memory") {
  CHECK(read_as(rill::ramp(4, 0.0F, 2.0F), 4) == vector{0.0F, 0.5F, 1.0F, 1.5F});
  CHECK(read_as(rill::ramp(4, 0.0F, 2.0F), 8) == vector<float>{0, 0, 0.5, 0.5, 1, 1, 1.5, 1.5});
  CHECK(read_as(rill::ramp(10, 9, -1), 10) == vector{9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
  CHECK(read_as(rill::ramp(4, glm::vec3(0), glm::vec3(8, 4, 2)), 4) ==
        vector<glm::vec3>{{0, 0, 0}, {2, 1, 0.5}, {4, 2, 1}, {6, 3, 1.5}});
  CHECK(read_as(rill::ramp(2, 3, glm::vec2(0, 10), glm::vec2(6, 20)), {2, 3}) ==
        vector<glm::vec2>{{0, 10}, {2, 10}, {4, 10}, {0, 15}, {2, 15}, {4, 15}});

  constexpr std::int64_t huge = std::int64_t{1} << 50;
  CHECK(read_as(rill::constant(huge, 7), 2) == vector{7, 7});
  constexpr std::int64_t far = (std::int64_t{1} << 60) + 1;
  CHECK(read_as(rill::ramp(3, far, far + 3), 3) == vector{far, far + 1, far + 2});
}

BACKEND_TEST("domains: a box of a stream, which nests") {
  vector<int> middle(50);
  std::iota(middle.begin(), middle.end(), 30);  // NOLINT(modernize-use-ranges): C++20
  CHECK(to_vector(codes(100).domain(30, 80)) == middle);

  const Stream<int> table = codes({100, 100});
  const auto box = table.domain({90, 5}, {94, 12});
  CHECK(rill::streamSize(box) == Shape(4, 7));
  CHECK(to_vector(box)[0] == 9005);
  CHECK(to_vector(box.domain({1, 2}, {3, 4})) == vector{9107, 9108, 9207, 9208});
  CHECK(read_as(box, {2, 1}) == vector{9005, 9205});
  CHECK(table.domain({3, 3}, {3, 9}).empty());
  CHECK_THROWS_WITH(box.domain({0, 0}, {5, 7}),
                    "domain: (0, 0) to (5, 7) is not a box within a stream of 4 x 7");
  CHECK_THROWS_AS(table.domain(0, 5), rill::ArgumentError);
}

BACKEND_TEST("domains: writing leaves the outside alone") {
  Stream<int> row = to_stream(vector(6, 0));
  rill::run<spell_place>(row.domain(2, 5));
  CHECK(to_vector(row) == vector{0, 0, 0, 1, 2, 0});

  Stream<char> letters(2, 2, 3);
  rill::fill(letters, '.');
  rill::streamRead(letters.domain({0, 1, 1}, {2, 2, 3}), std::string_view("abcd"));
  CHECK(std::ranges::equal(to_vector(letters), std::string_view("....ab....cd")));
}

BACKEND_TEST("domains: as a Gather, a Table and a Scatter") {
  Stream<int> found(2);
  rill::run<fetch_at>(to_stream(vector{-3, 9}), to_stream(vector{10, 20, 30, 40}).domain(1, 3),
                      found);
  CHECK(to_vector(found) == vector{20, 30});

  Stream<int> table = codes({2, 4});
  rill::run<fetch_at>(to_stream(vector{2, 9}), table.domain({0, 1}, {2, 3}), found);
  CHECK(to_vector(found) == vector{101, 102});
  rill::run<reverse>(rill::over(4), table.domain({0, 0}, {2, 2}), table.domain({0, 2}, {2, 4}));
  CHECK(to_vector(table) == vector{0, 1, 101, 100, 100, 101, 1, 0});
}

BACKEND_TEST("domains: only boxes that really meet are refused") {
  Stream<int> table(4, 5);
  rill::fill(table, 1);
  for (int row = 0; row <= 2; ++row) {
    for (int column = 0; column <= 3; ++column) {
      const auto work = [&] {
        rill::run<add>(table.domain({row, column}, {row + 2, column + 2}), 1,
                       table.domain({2, 1}, {4, 3}));
      };
      const bool meets = row > 0 && column < 3 && (row != 2 || column != 1);
      if (meets) CHECK_THROWS_WITH(work(), Contains("overlaps"));
      if (!meets) CHECK_NOTHROW(work());
    }
  }
  Stream<int> row = to_stream(vector{1, 2, 3, 4});
  CHECK_THROWS_AS(rill::run<add>(row.domain(0, 3), 0, row.domain(1, 4)), rill::ArgumentError);
}

BACKEND_TEST("domains: a view keeps its stream's memory alive") {
  const rill::View<int> view = to_stream(vector(1'000'000, 5)).domain(0, 2);
  const Stream<int> next = to_stream(vector(1'000'000, 6));
  CHECK(to_vector(view) == vector{5, 5});
}

BACKEND_TEST("copy_stream: between domains of different contexts") {
  const Stream<int> table = codes({3, 3});
  for (const rill::Backend backend : {rill::Backend::cpu, table.context().backend()}) {
    Stream<int> other(Shape(2, 3), rill::Context(backend));
    rill::fill(other, 0);
    rill::copy_stream(table.domain({1, 1}, {3, 3}), other.domain({0, 0}, {2, 2}));
    CHECK(to_vector(other) == vector{101, 102, 0, 201, 202, 0});
  }
}

TEST_CASE("wrap: host memory is used in place") {
  vector<int> memory(4);
  rill::run<spell_place>(rill::wrap(memory.data(), {2, 2}, rill::Context(rill::Backend::cpu)));
  CHECK(memory == vector{0, 1, 100, 101});
}
