#pragma once

#include <rill/runtime/context.hpp>

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace rill {

/// Counts and times every kernel and transfer that this thread starts until the end of the scope.
/// Each one is waited for, so the sum is more than the same work takes untallied.
class Tally {
 public:
  struct Row {
    std::string name;
    std::int64_t calls = 0;
    std::int64_t elements = 0;
    std::int64_t bytes = 0;  ///< that were copied, if it is a transfer
    std::chrono::duration<double, std::milli> time{};
  };

  Tally();
  Tally(const Tally&) = delete;
  Tally& operator=(const Tally&) = delete;
  ~Tally();

  /// In order of first use.
  const std::vector<Row>& rows() const { return rows_; }

  /// This thread's innermost tally, or null.
  static Tally* current();
  /// Adds a call of `work` here and to outer tallies. What it does within is not counted again.
  void add(std::string_view name, std::int64_t elements, std::int64_t bytes,
           const std::function<void()>& work);

 private:
  std::vector<Row> rows_;
  Tally* outer_;
};

namespace detail {

/// Calls `work`, which queues one operation. A debug build waits for it, so a fault bears its name.
template <class Work>
void tallied(const Context& context, std::string_view name, std::int64_t elements, const Work& work,
             std::int64_t bytes = 0) {
  const Operation operation(context.device(), name);
  Tally* tally = Tally::current();
  if (tally == nullptr) {
    work();
#ifndef NDEBUG
    context.device().wait(name);
#endif
    return;
  }
  context.wait();
  tally->add(name, elements, bytes, [&] {
    work();
    context.device().wait(name);
  });
}

}  // namespace detail
}  // namespace rill
