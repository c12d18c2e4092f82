#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

namespace rill::detail {

/// How many threads the CPU back end uses.
int thread_count();

/// Calls `body(begin, end)` on all cores, for ranges that cover [0, count) and are not much shorter
/// than `grain`. An exception from a body is rethrown here.
void parallel_for(std::int64_t count, std::int64_t grain,
                  const std::function<void(std::int64_t, std::int64_t)>& body);

/// A cut of [0, size) that does not depend on the number of threads, so that results which are
/// put together from it repeat from run to run.
struct Chunks {
  std::int64_t size;
  std::int64_t length;

  std::int64_t count() const { return (size + length - 1) / length; }

  /// Calls `body(chunk, begin, end)` for each chunk, on all cores.
  template <class Body>
  void for_each(const Body& body) const {
    parallel_for(count(), 1, [&](std::int64_t first, std::int64_t last) {
      for (std::int64_t chunk = first; chunk < last; ++chunk) {
        body(chunk, chunk * length, std::min(size, (chunk + 1) * length));
      }
    });
  }
};

}  // namespace rill::detail
