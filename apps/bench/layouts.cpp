// Maps over streams that are not long, flat runs of floats. The floor copies as many bytes.

#include "suites.hpp"

#include <rill/streams/run.hpp>

namespace rill::bench {
namespace {

RILL_KERNEL void add_pair(float a, float b, float& sum) { sum = a + b; }

RILL_KERNEL void add_place(Index at, float a, float& sum) {
  sum = a + static_cast<float>(at.y % 2);
}

struct Particle {
  float place, speed, mass;
};

RILL_KERNEL void drift(const Particle& before, Particle& after) {
  after = {before.place + before.speed, before.speed, before.mass};
}

RILL_KERNEL void blur_row(Index at, Gather<float> image, float& mean) {
  mean = image(at.y, at.x - 1) + image(at.y, at.x) + image(at.y, at.x + 1);
}

/// `launch` writes `out` from `in`, which both have that shape. `formula` gives the same values,
/// one at a time, for a plain loop.
template <class Launch, class Formula>
void time_layout(Results& results, const std::string& name, const Shape& shape,
                 const Launch& launch, const Formula& formula) {
  results.row("layout: " + name + ", " + shape_text(shape), [&](Row& row) {
    Stream<float> in(shape);
    Stream<float> out(shape);
    scramble(in, 1);
    take_digest(out);
    row.rill("in streams", [&] { launch(in, out); }, [&] { return take_digest(out); });
    row.floor([&] { copy_floats(in, out); });
    const Array<float> values = std::move(in).to_array();
    Array<float> expected(values.size());
    for (std::int64_t y = 0; y < shape.y; ++y) {
      for (std::int64_t x = 0; x < shape.x; ++x) {
        expected[y * shape.x + x] = formula(values.data(), y * shape.x + x, y, x);
      }
    }
    streamRead(out, expected);
    row.expect(take_digest(out), 0);
  });
}

}  // namespace

void time_layouts(Results& results) {
  using Floats = Stream<float>;
  using Place = std::int64_t;
  const Place size = is_on_gpu() ? 3 << 24 : 3 << 22;
  const Place side = 4096;
  for (const Place width : {1, 3, 1001}) {
    time_layout(
        results, "map with Index", {size / width, width},
        [](Floats& in, Floats& out) { run<add_place>(in, out); },
        [](const float* in, Place at, Place y, Place /*x*/) {
          return in[at] + static_cast<float>(y % 2);
        });
  }
  time_layout(
      results, "12-byte structs", size,
      [](Floats& in, Floats& out) {
        const auto particles = [](Floats& floats) {
          return wrap(reinterpret_cast<Particle*>(floats.data()), floats.size() / 3);
        };
        run<drift>(particles(in), particles(out));
      },
      [](const float* in, Place at, Place /*y*/, Place /*x*/) {
        return at % 3 == 0 ? in[at] + in[at + 1] : in[at];
      });
  for (const Place width : {Place{3}, side}) {
    const Shape shape(size / width, width);
    time_layout(
        results, "a row stretched", shape,
        [&](Floats& in, Floats& out) { run<add_pair>(in, slice(in, 0, width), out); },
        [](const float* in, Place at, Place /*y*/, Place x) { return in[at] + in[x]; });
    time_layout(
        results, "a column stretched", shape,
        [&](Floats& in, Floats& out) {
          run<add_pair>(in, reshaped(slice(in, 0, shape.y), {shape.y, 1}), out);
        },
        [](const float* in, Place at, Place y, Place /*x*/) { return in[at] + in[y]; });
  }
  const Shape picture(size / side, side);
  time_layout(
      results, "stretched twice each way", picture,
      [&](Floats& in, Floats& out) {
        run<add_pair>(in, reshaped(slice(in, 0, size / 4), {picture.y / 2, side / 2}), out);
      },
      [&](const float* in, Place at, Place y, Place x) {
        return in[at] + in[y / 2 * side / 2 + x / 2];
      });
  time_layout(
      results, "a domain", picture,
      [&](Floats& in, Floats& out) {
        run<add_pair>(in.domain({0, 1}, {picture.y, side}), 1.0F,
                      out.domain({0, 1}, {picture.y, side}));
      },
      [](const float* in, Place at, Place /*y*/, Place x) { return x == 0 ? 0 : in[at] + 1; });
  time_layout(
      results, "a clamped gather of three", picture,
      [](Floats& in, Floats& out) { run<blur_row>(in, out); },
      [&](const float* in, Place at, Place /*y*/, Place x) {
        return in[x > 0 ? at - 1 : at] + in[at] + in[x < side - 1 ? at + 1 : at];
      });
}

}  // namespace rill::bench
