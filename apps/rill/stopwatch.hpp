#pragma once

#include <chrono>
#include <utility>

namespace rill::app {

class Stopwatch {
 public:
  /// Milliseconds since the last call, or the start.
  double lap() {
    const auto before = std::exchange(last_, std::chrono::steady_clock::now());
    return std::chrono::duration<double, std::milli>(last_ - before).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace rill::app
