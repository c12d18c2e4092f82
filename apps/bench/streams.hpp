#pragma once

#include "timing.hpp"

#include <rill/streams/view.hpp>

namespace rill::bench {

enum class Operation : std::uint8_t { saxpy, sum, ordered_sum, scan, keep_half, expand, row_sums };

/// A job on floats from 0 to 1, in the current context's memory. `out` has room for any result.
struct StreamJob {
  Operation operation;
  std::int64_t rows, columns;
  const float* x;
  const float* y;
  float* out;

  std::int64_t size() const { return rows * columns; }
  /// Sums up the first values of `out`, and clears them.
  double digest(std::int64_t count) const;
  /// From a function that returns the job's sum, or how many values it wrote.
  Contender contender(std::string name, std::function<double(const StreamJob&)> carry_out) const;
};

/// The formulas, for Rill and its peers alike.
constexpr float saxpy_of(float x, float y) { return 2 * x + y; }
constexpr bool is_kept(float x) { return x > 0.5F; }
constexpr int copies_of(float x) { return static_cast<int>(4 * x); }

std::vector<Contender> tbb_contenders(const StreamJob& job);
std::vector<Contender> thrust_contenders(const StreamJob& job);

/// Races Rill with its peers, on the jobs whose title has the text.
void time_streams(const Context& context, const std::string& filter);

/// Sums them as fast as their context can: the least that any pass over them costs.
void read_floats(const View<const float>& values);

/// Allocates that many bytes in the current context and writes them as fast as it can: the least
/// that any result of that size costs.
void write_bytes(std::size_t bytes);

}  // namespace rill::bench
