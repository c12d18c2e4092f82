#include "progress_bar.hpp"

#include "command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <condition_variable>
#include <iostream>
#include <mutex>

namespace rill::app {

ProgressBar::ProgressBar(const std::filesystem::path& output) {
  if (isatty(STDERR_FILENO) == 0 || (is_stdout(output) && isatty(STDOUT_FILENO) != 0)) return;
  painter_ = std::jthread([this](const std::stop_token& stop) { draw_until(stop); });
}

void ProgressBar::draw_until(const std::stop_token& stop) const {
  using namespace std::chrono_literals;
  constexpr int width = 30;
  constexpr std::string_view clear = "\r\x1b[K";
  const auto start = std::chrono::steady_clock::now();
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  const auto is_stopped_within = [&](auto time) {
    return alarm.wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
  };

  if (is_stopped_within(500ms)) return;
  do {
    const double share = share_;
    const auto seconds = (std::chrono::steady_clock::now() - start) / 1s;
    const std::string done(static_cast<std::size_t>(std::max(share, 0.0) * width), '#');
    std::cerr << (share < 0 ? fmt::format("{}working, {} s", clear, seconds)
                            : fmt::format("{}[{:{}}] {:3.0f}%, {} s", clear, done, width,
                                          100 * share, seconds));
  } while (!is_stopped_within(100ms));
  std::cerr << clear;
}

}  // namespace rill::app
