#pragma once

#include <atomic>
#include <filesystem>
#include <thread>

namespace rill::app {

/// Shows a long job on stderr, if that is a terminal, and clears the line at the end of the scope.
class ProgressBar {
 public:
  /// It stays hidden if the job's output goes to the terminal, whose lines it would break up.
  explicit ProgressBar(const std::filesystem::path& output);

  /// From 0 to 1, on any thread. Until the first call only the time is shown.
  void set(double share) { share_ = share; }

 private:
  void draw_until(const std::stop_token& stop) const;

  std::atomic<double> share_ = -1;
  std::jthread painter_;
};

}  // namespace rill::app
