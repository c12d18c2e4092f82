#pragma once

#include "suites.hpp"

namespace rill::bench {

/// One way to do a job.
struct Contender {
  std::string name;
  Work work;
  Digest digest;
};

enum class Operation : std::uint8_t { saxpy, sum, ordered_sum, scan, keep_half, expand, row_sums };

/// A job on floats from 0 to 1, in the current context's memory. `out` has room for any result.
struct StreamJob {
  Operation operation;
  std::int64_t rows, columns;
  const float* x;
  const float* y;
  float* out;

  std::int64_t size() const { return rows * columns; }
  double digest(std::int64_t count) const { return take_digest(wrap(out, count)); }
  /// From a function that returns the job's sum, or how many values it wrote.
  Contender contender(std::string name, std::function<double(const StreamJob&)> carry_out) const;
};

/// The formulas, for Rill and its peers alike.
constexpr float saxpy_of(float x, float y) { return 2 * x + y; }
constexpr bool is_kept(float x) { return x > 0.5F; }
constexpr int copies_of(float x) { return static_cast<int>(4 * x); }

std::vector<Contender> tbb_contenders(const StreamJob& job);
std::vector<Contender> thrust_contenders(const StreamJob& job);

}  // namespace rill::bench
