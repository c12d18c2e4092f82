// A kernel's parameters.

#include "kernels.hpp"
#include "support/backends.hpp"
#include "support/values.hpp"

#include <rill/streams/run.hpp>

#include <glm/glm.hpp>

namespace {

using doctest::Contains;
using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using rill::test::accumulate;
using rill::test::random_values;
using rill::test::Scale;
using rill::test::sweep_sizes;
using std::vector;

RILL_KERNEL void saxpy(int a, int x, int y, int& result) { result = a * x + y; }

RILL_KERNEL void locate(rill::Index at, std::int64_t& code) {
  code = at.linear * 1'000'000 + at.y * 1000 + at.x;
}

RILL_KERNEL void neighbours(rill::Index at, rill::Gather<int> image, int& result) {
  result = image(at.y - 1, at.x) * 100 + image(at.y, at.x + 1);
}

RILL_KERNEL void look_up(int at, rill::Gather<int> values, int& result) { result = values(at); }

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

RILL_KERNEL void take_seat(rill::Index guest, rill::Scatter<int> seats, int& found) {
  found = seats.atomic_replace(guest.x % 10, -1, static_cast<int>(guest.x));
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

BACKEND_TEST("run: of those that replace an element, one succeeds and the others see it") {
  Stream<int> seats(10);
  Stream<int> found(100'000);
  rill::fill(seats, -1);
  rill::run<take_seat>(seats, found);
  const vector<int> seated = to_vector(seats);
  vector<int> expected(found.size());
  for (int guest = 0; guest < found.size(); ++guest) expected[guest] = seated[guest % 10];
  for (const int guest : seated) expected.at(guest) = -1;
  CHECK(to_vector(found) == expected);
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
