#include "support/backends.hpp"
#include "support/values.hpp"

#include <rill/streams/lockstep.hpp>
#include <rill/streams/run.hpp>

#include <glm/glm.hpp>

#include <future>

namespace {

using doctest::Contains;
using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using rill::test::random_values;
using rill::test::sweep_sizes;
using std::vector;

RILL_KERNEL void saxpy(int a, int x, int y, int& result) { result = a * x + y; }
RILL_KERNEL void accumulate(int x, int& sum) { sum += x; }

RILL_KERNEL void locate(rill::Index at, std::int64_t& code) {
  code = at.linear * 1'000'000 + at.y * 1000 + at.x;
}

RILL_KERNEL void neighbours(rill::Index at, rill::Gather<int> image, int& result) {
  result = image(at.y - 1, at.x) * 100 + image(at.y, at.x + 1);
}

RILL_KERNEL void look_up(int at, rill::Gather<int> values, int& result) { result = values(at); }

struct Scale {
  int factor;
  RILL_KERNEL void operator()(int x, int& y) const { y = factor * x; }
};

struct Particle {
  double mass;
  char kind;
};

RILL_KERNEL void weigh(const Particle& particle, double& weight) {
  weight = particle.mass * particle.kind;
}

RILL_KERNEL void count_digits(int value, rill::Scatter<int> counts, rill::Scatter<int> smallest) {
  counts.atomic_add(value % 10, 1);
  smallest.atomic_min(value % 10, value);
}

struct Row {
  std::array<int, 40> values;
};

RILL_KERNEL void reverse_rows(rill::Index row, rill::Tile<8, Row> tile, rill::Table<int> from,
                              rill::Scatter<int> to) {
  for (const int at : tile.each(40)) tile.scratch().values[at] = from[row.x * 40 + at];
  tile.sync();
  for (const int at : tile.each(40)) to.store(row.x * 40 + at, tile.scratch().values[39 - at]);
}

RILL_KERNEL void count_collatz_steps(rill::Index group, rill::Tile<16> tile,
                                     rill::Scatter<int> counts) {
  struct Walk {
    int value, steps;
  };
  const int first = static_cast<int>(group.x) * 16;
  rill::Lockstep walks(tile, [&](int lane) { return Walk{first + lane, 0}; });
  walks.repeat_while([](const Walk& walk) { return walk.value > 1; },
                     [](Walk& walk) {
                       walk = {
                           rill::choose(walk.value % 2 == 0, walk.value / 2, 3 * walk.value + 1),
                           walk.steps + 1};
                     });
  for (const int lane : tile.each(16)) counts.store(first + lane, walks[lane].steps);
}

RILL_KERNEL void mark(rill::Index at, std::uint8_t& value) {
  value = static_cast<std::uint8_t>(at.x >> 26);
}

RILL_KERNEL void multiply(float x, float factor, float& result) { result = x * factor; }

RILL_KERNEL void load(int at, rill::Gather<Particle> particles, Particle& heavier) {
  heavier = {particles(at).mass + 100, particles(at).kind};
}

RILL_KERNEL void pick(int y, int x, rill::Gather<int> table, int& value) { value = table(y, x); }

RILL_KERNEL void double_and_square(int x, int& doubled, int& squared) {
  doubled = 2 * x;
  if (x > 1) squared = x * x;
}

RILL_KERNEL void spell_index(rill::Index at, int& code) {
  code = static_cast<int>(at.w * 1000 + at.z * 100 + at.y * 10 + at.x);
}

RILL_KERNEL void pick_corners(rill::Index at, rill::Gather<int> codes, int& code) {
  const std::array picks{codes(9, 9, -9, 9), codes(1, 3, 1), codes.unchecked(2, 3),
                         codes.unchecked(61)};
  code = picks[at.x];
}

RILL_KERNEL void compute(rill::Index at, glm::vec4 v, glm::vec4& result) {
  const glm::vec3 normal = cross(glm::vec3(1, 0, 0), glm::vec3(0, 1, 0));
  const std::array<glm::vec4, 4> results{
      mix(-v, v, greaterThan(v, glm::vec4(0))),
      glm::vec4(fract(v).x, round(v).y, std::fmod(v.z, 3.0F), glm::step(v.w, 1.0F)),
      glm::vec4(length(glm::vec2(3, v.z)), inversesqrt(-v).z, v.w * v.w * v.w, v.x - v.w),
      glm::vec4(normal, cos(v * 0.0F).x)};
  result = results[at.x];
}

/// Fills a table by row, item and part, doubles it with Packs, and delivers six cells in seven.
RILL_KERNEL void spell_table(rill::Tile<4, std::array<float, 64>> tile, rill::Scatter<float> out) {
  auto& cells = tile.scratch();
  for (const int at : tile.each(64)) cells[at] = 0;
  tile.sync();
  const std::array items{10, 20, 30, 40, 50};
  tile.each<4, 3>(items, [&](int row, int item, const auto& parts) {
    for (const int part : parts) {
      cells[15 * row + 3 * (item / 10 - 1) + part] += static_cast<float>(100 * row + item + part);
    }
  });
  tile.sync();
  using Floats = rill::Pack<float>;
  for (const int at : tile.each(64 / Floats::width)) {
    Floats& pack = Floats::at(cells[std::size_t{Floats::width} * at]);
    pack = choose(pack, 3.0F * pack - pack, pack + pack * pack);
  }
  tile.sync();
  for (const int at : tile.each(64)) out.deliver(at, cells[at], at % 7 != 0);
}

}  // namespace

BACKEND_TEST("run: constants, inputs and outputs at every size") {
  for (const int size : sweep_sizes) {
    const vector<int> x = random_values<int>(size, 1000);
    vector<int> y = random_values<int>(size, 77);
    Stream<int> result = to_stream(y);
    rill::run<saxpy>(3, to_stream(x), result, result);
    rill::run<accumulate>(to_stream(x), result);
    for (int at = 0; at < size; ++at) y[at] += 4 * x[at];
    CHECK(to_vector(result) == y);
  }
}

BACKEND_TEST("run: Index gives the row and the column") {
  Stream<std::int64_t> codes(131, 67);
  rill::run<locate>(codes);
  vector<std::int64_t> expected;
  for (std::int64_t y = 0; y < 131; ++y) {
    for (std::int64_t x = 0; x < 67; ++x)
      expected.push_back((y * 67 + x) * 1'000'000 + y * 1000 + x);
  }
  CHECK(to_vector(codes) == expected);
  CHECK(rill::streamSize(codes) == rill::Shape(131, 67));
}

BACKEND_TEST("run: Gather clamps to the edge") {
  Stream<int> image(2, 3);
  Stream<int> result(2, 3);
  rill::streamRead(image, vector{1, 2, 3, 4, 5, 6});
  rill::run<neighbours>(image, result);
  CHECK(to_vector(result) == vector{102, 203, 303, 105, 206, 306});

  Stream<int> found(3);
  rill::run<look_up>(to_stream(vector{-5, 4, 99}), image, found);
  CHECK(to_vector(found) == vector{1, 5, 6});
}

BACKEND_TEST("run: functors, lambdas and structs") {
  Stream<int> values = to_stream(vector{1, 2, 3});
  rill::run(Scale{5}, values, values);
  rill::run([] RILL_LAMBDA(int& value) { value += 1; }, values);
  CHECK(to_vector(values) == vector{6, 11, 16});

  Stream<double> weights(2);
  rill::run<weigh>(to_stream(vector<Particle>{{1.5, 2}, {0.25, 8}}), weights);
  CHECK(to_vector(weights) == vector{3.0, 2.0});
}

BACKEND_TEST("run: Scatter's atomic functions lose no update") {
  const vector<int> values = random_values<int>(100'000, 1'000'000);
  vector<int> counts(10, 0);
  vector<int> smallest(10, INT32_MAX);
  Stream<int> count_stream = to_stream(counts);
  Stream<int> smallest_stream = to_stream(smallest);
  rill::run<count_digits>(to_stream(values), count_stream, smallest_stream);
  for (const int value : values) {
    ++counts[value % 10];
    smallest[value % 10] = std::min(smallest[value % 10], value);
  }
  CHECK(to_vector(count_stream) == counts);
  CHECK(to_vector(smallest_stream) == smallest);
}

BACKEND_TEST("run: a Tile's lanes share scratch") {
  vector<int> values = random_values<int>(333 * 40, 1000);
  Stream<int> reversed(std::ssize(values));
  rill::run<reverse_rows>(rill::over(333), to_stream(values), reversed);
  for (auto row = values.begin(); row != values.end(); row += 40) std::reverse(row, row + 40);
  CHECK(to_vector(reversed) == values);
}

BACKEND_TEST("run: each lane in lockstep stops by its own condition") {
  vector<int> expected(1600);
  for (int start = 0; start < 1600; ++start) {
    for (int n = start; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) ++expected[start];
  }
  Stream<int> counts(1600);
  rill::run<count_collatz_steps>(rill::over(100), counts);
  CHECK(to_vector(counts) == expected);
}

BACKEND_TEST("run: sizes past 32 bits") {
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

BACKEND_TEST("run: misuse is named") {
  Stream<int> three(3);
  Stream<int> four(4);
  CHECK_THROWS_WITH_AS(
      rill::run<accumulate>(three, four),
      "accumulate: argument 1, of shape 3, cannot be resized to 4 at a whole ratio",
      rill::ArgumentError);
  CHECK_THROWS_WITH(rill::run<look_up>(1, four, four), Contains("overlaps"));
  CHECK_THROWS_WITH(rill::run<look_up>(1, Stream<int>(), four), Contains("nothing to gather"));
  CHECK_THROWS_WITH(rill::streamRead(three, vector{1, 2}), Contains("has 3 elements"));
  CHECK_THROWS_WITH(rill::run<double_and_square>(1, three, four),
                    Contains("must have the shape 3"));
  CHECK_THROWS_WITH(rill::run<double_and_square>(1, four, four), Contains("overlaps argument 2"));
  CHECK_THROWS_AS(Stream<int>(-1), rill::ArgumentError);
  CHECK_THROWS_AS(Stream<int>(std::int64_t{1} << 50), rill::SizeError);
  CHECK_THROWS_AS(Stream<int>(std::int64_t{1} << 40, std::int64_t{1} << 40), rill::SizeError);
}

BACKEND_TEST("run: running out of memory gives the size and leaves the streams usable") {
  Stream<int> values = to_stream(vector{1, 2, 3});
  CHECK_THROWS_WITH_AS(values.resize(std::int64_t{1} << 40), Contains("4.4 TB"), rill::OutOfMemory);
  rill::run<accumulate>(1, values);
  CHECK(to_vector(values) == vector{2, 3, 4});
}

BACKEND_TEST("run: Brook's examples of constants, gathers, structs and updates in place") {
  Stream<float> halves(4);
  rill::run<multiply>(to_stream(vector<float>{1, 2, 3, 4}), 0.5, halves);
  CHECK(to_vector(halves) == vector<float>{0.5, 1, 1.5, 2});

  Stream<int> table(10, 10);
  rill::fill(rill::reshaped(table, 100), rill::ramp(100, 0, 100));
  Stream<int> picked(1);
  rill::run<pick>(4, 3, table, picked);
  CHECK(to_vector(picked) == vector{43});
  for (int turn = 0; turn < 12; ++turn) rill::run<saxpy>(1, table, 1, table);
  CHECK(to_vector(table).front() == 12);
  CHECK(to_vector(table).back() == 111);

  rill::streamSwap(picked, table);
  CHECK(rill::streamSize(picked) == rill::Shape(10, 10));
  CHECK(rill::streamSize(table) == rill::Shape(1));

  Stream<Particle> heavier(1);
  rill::run<load>(1, to_stream(vector<Particle>{{5, 'a'}, {1, 'b'}}), heavier);
  CHECK(to_vector(heavier)[0].mass == 101);
  CHECK(to_vector(heavier)[0].kind == 'b');
}

BACKEND_TEST("run: several outputs, and one that is left unassigned") {
  Stream<int> doubled(4);
  Stream<int> squared = to_stream(vector{9, 9, 9, 9});
  rill::run<double_and_square>(to_stream(vector{1, 2, 3, 4}), doubled, squared);
  CHECK(to_vector(doubled) == vector{2, 4, 6, 8});
  CHECK(to_vector(squared) == vector{9, 4, 9, 16});
}

BACKEND_TEST("run: four dimensions, and none") {
  Stream<int> codes(2, 3, 4, 5);
  rill::run<spell_index>(codes);
  const vector<int> values = to_vector(codes);
  CHECK(values[119] == 1234);
  CHECK(values[5 * 4 + 5 + 2] == 112);
  Stream<int> picked(4);
  rill::run<pick_corners>(codes, picked);
  CHECK(to_vector(picked) == vector{1204, 131, 23, 1001});

  Stream<int> empty(2, 0, 5);
  rill::run<spell_index>(empty);
  rill::run<accumulate>(empty, empty);
  CHECK(to_vector(empty).empty());
  CHECK(rill::streamSize(empty).z == 2);
}

BACKEND_TEST("run: GLM's vectors and intrinsics") {
  Stream<glm::vec4> results(4);
  rill::run<compute>(glm::vec4(-0.25, -2.5, -4, 2), results);
  CHECK(to_vector(results) ==
        vector<glm::vec4>{{0.25, 2.5, 4, 2}, {0.75, -3, -1, 0}, {5, 0.5, 8, -2.25}, {0, 0, 1, 1}});
}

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

BACKEND_TEST("tally: counts each kernel under its name") {
  Stream<int> values = to_stream(vector{1, 2, 3});
  const rill::Tally tally;
  rill::run<accumulate>(1, values);
  rill::run(Scale{2}, values, values);
  rill::run<accumulate>(1, values);
  REQUIRE(tally.rows().size() == 2);
  CHECK(tally.rows()[0].name == "accumulate");
  CHECK(tally.rows()[0].calls == 2);
  CHECK(tally.rows()[0].elements == 6);
  CHECK(tally.rows()[1].name == "Scale");
  to_vector(values);
  CHECK(tally.rows().back().name == "streamWrite");
  CHECK(tally.rows().back().bytes == 12);

  const rill::Tally inner;
  to_vector(rill::reshaped(to_stream(vector{1, 2, 3, 4}).clone(), {2, 2}).domain({0, 0}, {2, 1}));
  CHECK(inner.rows().size() == 3);
  CHECK(tally.rows()[2].calls == 2);
}

BACKEND_TEST("threads: two can work at once, in one context or their own") {
  const rill::Context shared = rill::Context::current();
  const auto work = [&](int step) {
    int wrong = 0;
    for (const rill::Context& context : {shared, rill::Context(shared.backend())}) {
      const rill::ScopedContext scope(context);
      for (int turn = 0; turn < 30; ++turn) {
        Stream<int> values = to_stream(vector(20'000 * turn + 1, turn));
        rill::run<accumulate>(step, values);
        if (to_vector(values) != vector(20'000 * turn + 1, turn + step)) ++wrong;
      }
    }
    return wrong;
  };
  std::future<int> other = std::async(std::launch::async, work, 1000);
  CHECK(work(5) == 0);
  CHECK(other.get() == 0);
}

TEST_CASE("run: streams of two contexts do not mix" * doctest::skip(!rill::test::has_gpu())) {
  Stream<int> on_cpu(3, rill::Context(rill::Backend::cpu));
  Stream<int> on_gpu(3, rill::test::shared_context(rill::Backend::cuda));
  CHECK_THROWS_WITH(rill::run<accumulate>(on_cpu, on_gpu), Contains("another context"));
}

BACKEND_TEST("run: a tile's lanes share a table, compute with Packs and deliver on a condition") {
  rill::Stream<float> out(64);
  rill::fill(out, -1);
  rill::run<spell_table>(rill::over(1), out);
  std::vector<float> expected(64);
  for (int at = 0; at < 64; ++at) {
    const int code = at < 60 ? 100 * (at / 15) + 10 * (at % 15 / 3 + 1) + at % 3 : 0;
    expected[at] = static_cast<float>(at % 7 == 0 ? -1 : 2 * code);
  }
  CHECK(rill::to_vector(out) == expected);
}
