// Each job as one would write it by hand with oneTBB.

#include "streams.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>
#include <oneapi/tbb/parallel_scan.h>

#include <numeric>

namespace rill::bench {
namespace {

using Range = tbb::blocked_range<std::int64_t>;
constexpr std::int64_t grain = 16384;

float sum(const float* values, std::int64_t count) {
  const auto add = [&](const Range& part, float start) {
    return start + std::reduce(values + part.begin(), values + part.end());
  };
  return tbb::parallel_deterministic_reduce(Range(0, count, grain), 0.0F, add, std::plus());
}

void saxpy(const StreamJob& job) {
  tbb::parallel_for(Range(0, job.size(), grain), [job](const Range& part) {
    for (auto at = part.begin(); at < part.end(); ++at)
      job.out[at] = saxpy_of(job.x[at], job.y[at]);
  });
}

void scan(const StreamJob& job) {
  const auto add = [job](const Range& part, float start, bool is_final) {
    if (!is_final) return start + std::reduce(job.x + part.begin(), job.x + part.end());
    float own = 0;
    for (auto at = part.begin(); at < part.end(); ++at) job.out[at] = start + (own += job.x[at]);
    return start + own;
  };
  tbb::parallel_scan(Range(0, job.size(), grain), 0.0F, add, std::plus(),
                     tbb::simple_partitioner());
}

template <class CountOf>
std::int64_t repeat(const StreamJob& job, const CountOf& count_of) {
  const auto place = [&](const Range& part, std::int64_t next, bool is_final) {
    for (auto at = part.begin(); at < part.end(); ++at) {
      const int count = count_of(job.x[at]);
      if (is_final) std::fill_n(job.out + next, count, job.x[at]);
      next += count;
    }
    return next;
  };
  return tbb::parallel_scan(Range(0, job.size(), grain), std::int64_t{0}, place, std::plus());
}

void row_sums(const StreamJob& job) {
  tbb::parallel_for(std::int64_t{0}, job.rows, [job](std::int64_t row) {
    const float* values = job.x + row * job.columns;
    job.out[row] =
        job.columns > grain ? sum(values, job.columns) : std::reduce(values, values + job.columns);
  });
}

/// Returns a sum, or how many values were written.
double carry_out(const StreamJob& job) {
  std::int64_t written = job.size();
  switch (job.operation) {
    case Operation::sum:
    case Operation::ordered_sum: return sum(job.x, job.size());
    case Operation::saxpy: saxpy(job); break;
    case Operation::scan: scan(job); break;
    case Operation::keep_half:
      written = repeat(job, [](float x) { return is_kept(x) ? 1 : 0; });
      break;
    case Operation::expand: written = repeat(job, [](float x) { return copies_of(x); }); break;
    case Operation::row_sums: row_sums(job); written = job.rows;
  }
  return static_cast<double>(written);
}

}  // namespace

std::vector<Contender> tbb_contenders(const StreamJob& job) {
  return {job.contender("oneTBB", carry_out)};
}

}  // namespace rill::bench
