#include <rill/runtime/tally.hpp>

#include <algorithm>
#include <utility>

namespace rill {
namespace {

thread_local Tally* innermost = nullptr;

}  // namespace

Tally::Tally() : outer_(std::exchange(innermost, this)) {}

Tally::~Tally() { innermost = outer_; }

Tally* Tally::current() { return innermost; }

void Tally::add(std::string_view name, std::int64_t elements, std::int64_t bytes,
                std::chrono::nanoseconds time) {
  auto row = std::ranges::find(rows_, name, &Row::name);
  if (row == rows_.end()) row = rows_.insert(row, {.name = std::string(name)});
  row->calls += 1;
  row->elements += elements;
  row->bytes += bytes;
  row->time += time;
}

}  // namespace rill
