#include "results.hpp"

#include <rill/runtime/context.hpp>
#include <rill/runtime/error.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>

namespace rill::bench {
namespace {

constexpr const char* row_format = "{:<58}{:>9}  {:<20}{:>9}{:>8}{:>9}{:>8}{:>11}  {}\n";

/// With about three digits.
std::string figure(double value) {
  return fmt::format("{:.{}f}", value,
                     std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0, 4));
}

}  // namespace

// The first run warms up, unless it is so long that it must stand for all.
double Row::median_ms(const Work& work) const {
  constexpr double enough_ms = 200;
  const Context context = Context::current();
  const auto run_once = [&] {
    if (takes_fresh_pages) Context(Backend::cpu).trim();
    const auto start = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call) work();
    context.wait();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
  };
  if (const double first = run_once(); first > 3 * enough_ms) return first / calls;
  std::vector<double> times;
  for (double total = 0; times.size() < 3 || (total < enough_ms && times.size() < 101);) {
    total += times.emplace_back(run_once());
  }
  std::ranges::sort(times);
  return times[times.size() / 2] / calls;
}

void Row::rill(std::string includes, const Work& work, const Digest& digest) {
  includes_ = std::move(includes);
  const Context context = Context::current();
  context.take_peak_bytes();
  const std::size_t held = context.take_peak_bytes();
  ms_ = median_ms(work);
  peak_bytes = static_cast<double>(context.take_peak_bytes() - held);
  digest_ = digest();
}

void Row::peer(std::string name, const Work& work, const Digest& digest, double scale) {
  peers_.emplace_back(std::move(name), scale * median_ms(work));
  if (digest) expect(digest(), 1e-3);
}

void Row::floor(const Work& work) { floor_ms_ = median_ms(work); }

void Row::expect(double digest, double tolerance) {
  is_checked_ = true;
  if (std::abs(digest_ - digest) <= tolerance * std::abs(digest)) return;
  throw Error(fmt::format("{}: the result sums up to {}, not {}", title_, digest_, digest));
}

Results::Results(std::string filter, bool is_quiet)
    : filter_(std::move(filter)), is_quiet_(is_quiet) {}

void Results::row(const std::string& title, const std::function<void(Row&)>& measure) {
  if (!title.contains(filter_)) return;
  if (rows_.empty() && !is_quiet_) {
    fmt::print(row_format, "case", "ms", "peer", "ms", "/ Rill", "floor", "Rill /", "peak",
               "includes");
  }
  Row& row = rows_.emplace_back();
  row.title_ = title;
  measure(row);
  if (!row.is_checked_) throw Error(title + ": the result was not checked");
  if (!is_quiet_) print(row);
}

void Results::print(const Row& row) {
  for (std::size_t at = 0; at < std::max<std::size_t>(1, row.peers_.size()); ++at) {
    std::array<std::string, 3> peer;
    if (!row.peers_.empty()) {
      const auto& [name, ms] = row.peers_[at];
      peer = {name, figure(ms), figure(ms / row.ms_)};
    }
    if (at > 0) {
      fmt::print(row_format, "", "", peer[0], peer[1], peer[2], "", "", "", "");
      continue;
    }
    fmt::print(row_format, row.title_, figure(row.ms_), peer[0], peer[1], peer[2],
               row.floor_ms_ ? figure(*row.floor_ms_) : "",
               row.floor_ms_ ? figure(row.ms_ / *row.floor_ms_) : "", bytes_text(row.peak_bytes),
               row.includes_);
  }
  std::fflush(stdout);
}

nlohmann::ordered_json Results::json() const {
  auto rows = nlohmann::ordered_json::array();
  for (const Row& row : rows_) {
    nlohmann::ordered_json entry{{"case", row.title_},
                                 {"includes", row.includes_},
                                 {"ms", row.ms_},
                                 {"peers_ms", nlohmann::ordered_json::object()}};
    for (const auto& [name, ms] : row.peers_) entry["peers_ms"][name] = ms;
    if (const auto ms = row.floor_ms_) entry["floor_ms"] = *ms;
    entry["peak_bytes"] = row.peak_bytes;
    rows.push_back(entry);
  }
  return rows;
}

}  // namespace rill::bench
