#pragma once

#include "support/files.hpp"

#include <sys/types.h>

#include <functional>
#include <optional>
#include <vector>

namespace rill::test {

using Words = std::vector<std::string>;

/// A program that was built beside the tests.
std::string built_program(std::string_view name);

/// Polls until a condition holds. It gives up only after far longer than any step should take.
bool eventually(const std::function<bool()>& condition);

/// A program that runs in a folder of its own, with no display unless `settings` names one. It is
/// ended at the end of the scope.
class Process {
 public:
  /// `settings` are NAME=VALUE, for its environment.
  explicit Process(const Words& command, const Words& settings = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Its exit status, or -1 if a signal ends it or it does not end.
  int wait();

  std::string out() const { return read_bytes(folder / "out"); }
  std::string errors() const { return read_bytes(folder / "errors"); }
  bool says(std::string_view text) const { return errors().contains(text); }
  /// Text that changes whenever it has used the processor for another clock tick.
  std::string processor_use() const;

  TemporaryFolder folder;

 private:
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace rill::test
