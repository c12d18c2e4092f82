#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace rill::bench {

using Work = std::function<void()>;

/// Whether the CPU's pool is emptied before each run, which then pays for its pages as a command
/// does. A GPU's pool always stays warm.
enum class Pages : std::uint8_t { fresh, warm };

/// The median of 3 to 101 runs, as many as take a second. Each waits for the current context.
double median_ms(const Work& work, Pages pages);

/// One way to do a job. `result` sums up what the last run made.
struct Contender {
  std::string name;
  Work work;
  std::function<double()> result;
};

/// Prints each one's time for one call of `calls` in a row, and its ratio to the first's. Throws if
/// their results differ.
void race(const std::string& title, const std::vector<Contender>& contenders, int calls);

}  // namespace rill::bench
