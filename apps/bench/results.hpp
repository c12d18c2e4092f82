#pragma once

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rill::bench {

using Work = std::function<void()>;

/// Sums up what the last run made, outside the time.
using Digest = std::function<double()>;

/// One job, timed in the current context. Call `rill` first. Each row must check its result, by
/// `expect` or by a peer's digest; a mismatch throws.
class Row {
 public:
  /// `includes` says in a few words what the time covers.
  void rill(std::string includes, const Work& work, const Digest& digest);
  /// Its time is multiplied by `scale`, if it does a smaller job.
  void peer(std::string name, const Work& work, const Digest& digest = nullptr, double scale = 1);
  /// The least that any way of doing the job costs.
  void floor(const Work& work);
  void expect(double digest, double tolerance);

  /// Whether the CPU's pool is emptied before each run, which then pays for its pages as a command
  /// does. A GPU's pool always stays warm.
  bool takes_fresh_pages = false;
  /// How many calls are queued in each run, for a job that is shorter than a wait.
  int calls = 1;
  /// The most that the work added to the context's memory. Replace it if that says nothing.
  double peak_bytes = 0;

 private:
  friend class Results;

  double median_ms(const Work& work) const;

  std::string title_, includes_;
  double ms_ = 0, digest_ = 0;
  std::vector<std::pair<std::string, double>> peers_;
  std::optional<double> floor_ms_;
  bool is_checked_ = false;
};

class Results {
 public:
  /// Unless it is quiet, each row is printed when it is done.
  Results(std::string filter, bool is_quiet);

  /// Calls `measure` if the title has the filter's text.
  void row(const std::string& title, const std::function<void(Row&)>& measure);

  bool empty() const { return rows_.empty(); }
  nlohmann::ordered_json json() const;

 private:
  static void print(const Row& row);

  std::string filter_;
  bool is_quiet_;
  std::vector<Row> rows_;
};

}  // namespace rill::bench
