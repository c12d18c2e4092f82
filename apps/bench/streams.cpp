#include "streams.hpp"

#include <rill/streams/reduce.hpp>
#include <rill/streams/scan.hpp>

namespace rill::bench {
namespace {

RILL_KERNEL void random_float(Index at, std::uint64_t seed, float& value) {
  std::uint64_t bits = (at.linear + seed) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9;
  value = static_cast<float>(bits >> 40) / (1 << 24);
}

RILL_KERNEL void copy_float(float from, float& to) { to = from; }

RILL_KERNEL void saxpy(float x, float y, float& result) { result = saxpy_of(x, y); }

RILL_KERNEL void keep_half(float x, Push<float, 1> kept) {
  if (is_kept(x)) kept.push(x);
}

template <class Copies>
RILL_KERNEL void expand(float x, Copies copies) {
  for (int copy = 0; copy < 3; ++copy) {
    if (copy < copies_of(x)) copies.push(x);
  }
}

struct OrderedSum {
  RILL_KERNEL float operator()(float a, float b) const { return a + b; }
};

// The weights make the order count.
RILL_KERNEL double weigh(Index at, float value) {
  return value * static_cast<double>(1 + at.linear % 7);
}

double digest_of(const View<const float>& values) {
  return transform_reduce<weigh>(Sum{}, 0.0, values);
}

std::vector<Contender> rill_contenders(const StreamJob& job) {
  const View x = wrap(job.x, job.size());
  const View out = wrap(job.out, job.size());
  const auto written = [=] { return job.digest(job.size()); };
  const auto total = std::make_shared<float>();
  const auto pushed = std::make_shared<Stream<float>>();
  const auto summed = [=] { return *total; };
  const auto digest_pushed = [=] { return digest_of(std::exchange(*pushed, {})); };

  switch (job.operation) {
    case Operation::saxpy:
      return {{"Rill", [=, y = wrap(job.y, job.size())] { run<saxpy>(x, y, out); }, written}};
    case Operation::sum: return {{"Rill", [=] { *total = reduce(x, Sum{}); }, summed}};
    case Operation::ordered_sum:
      return {{"Rill", [=] { *total = reduce(x, OrderedSum{}); }, summed}};
    case Operation::scan: return {{"Rill", [=] { inclusive_scan(x, out); }, written}};
    case Operation::keep_half:
      return {{"Rill", [=] { run<keep_half>(x, *pushed); }, digest_pushed}};
    case Operation::expand:
      return {{"Rill", [=] { run<expand<Push<float, 3>>>(x, *pushed); }, digest_pushed},
              {"with no bound", [=] { run<expand<Push<float>>>(x, *pushed); }, digest_pushed}};
    case Operation::row_sums: break;
  }
  const View sums = wrap(job.out, {job.rows, 1});
  return {{"Rill", [=] { reduce(reshaped(x, {job.rows, job.columns}), Sum{}, sums); },
           [=] { return job.digest(job.rows); }}};
}

std::vector<Contender> peer_contenders(const StreamJob& job) {
#ifdef RILL_HAS_CUDA
  if (Context::current().backend() == Backend::cuda) return thrust_contenders(job);
#endif
  return tbb_contenders(job);
}

}  // namespace

Contender StreamJob::contender(std::string name,
                               std::function<double(const StreamJob&)> carry_out) const {
  const auto returned = std::make_shared<double>();
  const auto result = [returned, job = *this] {
    if (job.operation == Operation::sum || job.operation == Operation::ordered_sum)
      return *returned;
    return job.digest(static_cast<std::int64_t>(*returned));
  };
  return {std::move(name),
          [returned, job = *this, carry_out = std::move(carry_out)] { *returned = carry_out(job); },
          result};
}

void time_streams(Results& results) {
  const std::int64_t large = std::int64_t{1} << (is_on_gpu() ? 28 : 25);
  const auto time = [&](const std::string& name, Operation operation, const Shape& shape,
                        double floats_moved) {
    results.row("stream: " + name + ", " + shape_text(shape), [&](Row& row) {
      Stream<float> x(shape.size());
      Stream<float> y(shape.size());
      Stream<float> out(3 * shape.size());
      scramble(x, 0);
      scramble(y, large);
      const StreamJob job{operation, shape.y, shape.x, x.data(), y.data(), out.data()};
      std::vector<Contender> all = rill_contenders(job);
      std::ranges::move(peer_contenders(job), std::back_inserter(all));
      row.calls = shape.size() < large ? 100 : 1;
      row.rill("in streams", all[0].work, all[0].digest);
      for (const Contender& peer : std::span(all).subspan(1))
        row.peer(peer.name, peer.work, peer.digest);
      const auto copied =
          static_cast<std::int64_t>(floats_moved * static_cast<double>(shape.size()) / 2);
      row.floor([&] { copy_floats(slice(out, 0, copied), slice(out, copied, 2 * copied)); });
    });
  };
  time("saxpy", Operation::saxpy, large, 3);
  time("saxpy", Operation::saxpy, 4096, 3);
  time("sum", Operation::sum, large, 1);
  time("sum", Operation::sum, 1 << 20, 1);
  time("sum", Operation::sum, 4096, 1);
  time("ordered sum", Operation::ordered_sum, large, 1);
  time("scan", Operation::scan, large, 2);
  time("keep half", Operation::keep_half, large, 1.5);
  time("push 0 to 3 each", Operation::expand, large, 2.5);
  time("row sums", Operation::row_sums, {large / 16, 16}, 1 + 1.0 / 16);
  time("row sums", Operation::row_sums, {16, large / 16}, 1);
}

void scramble(const View<float>& values, std::uint64_t seed) { run<random_float>(seed, values); }

double take_digest(const View<float>& values) {
  const double digest = digest_of(values);
  fill(values, 0);
  return digest;
}

void copy_floats(const View<const float>& from, const View<float>& to) {
  run<copy_float>(from, to);
}

void read_floats(const View<const float>& values) { reduce(values, Sum{}); }

void write_bytes(std::size_t bytes) {
  Stream<PaddedVec3> memory(static_cast<std::int64_t>(bytes / sizeof(PaddedVec3)));
  fill(memory, PaddedVec3(1, 2, 3));
}

}  // namespace rill::bench
