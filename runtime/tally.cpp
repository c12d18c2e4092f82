#include <rill/runtime/tally.hpp>

#include <algorithm>
#include <utility>

namespace rill {
namespace {

thread_local Tally* innermost = nullptr;

struct Paused {
  Tally* tally = std::exchange(innermost, nullptr);
  ~Paused() { innermost = tally; }
};

}  // namespace

Tally::Tally() : outer_(std::exchange(innermost, this)) {}

Tally::~Tally() { innermost = outer_; }

Tally* Tally::current() { return innermost; }

void Tally::add(std::string_view name, std::int64_t elements, std::int64_t bytes,
                const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  {
    const Paused paused;
    work();
  }
  const auto time = std::chrono::steady_clock::now() - start;
  for (Tally* tally = this; tally != nullptr; tally = tally->outer_) {
    auto found = std::ranges::find(tally->rows_, name, &Row::name);
    Row& row =
        found != tally->rows_.end() ? *found : tally->rows_.emplace_back(Row{std::string(name)});
    ++row.calls;
    row.elements += elements;
    row.bytes += bytes;
    row.time += time;
  }
}

}  // namespace rill
