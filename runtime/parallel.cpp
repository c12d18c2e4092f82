#include <rill/runtime/parallel.hpp>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace rill::detail {

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void parallel_for(std::int64_t count, std::int64_t grain,
                  const std::function<void(std::int64_t, std::int64_t)>& body) {
  // A small job neither starts nor wakes any thread.
  if (count <= grain) {
    if (count > 0) body(0, count);
    return;
  }
  // While it waits, this thread must not take up another task of the caller's: that would inherit
  // its context, and any lock that it holds.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(tbb::blocked_range<std::int64_t>(0, count, grain),
                      [&](const auto& range) { body(range.begin(), range.end()); });
  });
}

}  // namespace rill::detail
