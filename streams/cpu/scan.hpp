#pragma once

#include <rill/streams/cpu/reduce.hpp>

namespace rill::detail::on_cpu {

/// Exclusive if there is a `start`, otherwise inclusive.
template <class T, class Operator>
void scan(Tag /*backend*/, const Plan& plan, const T* input, T* output, const Operator& op,
          const std::optional<T>& start) {
  const Chunks chunks{plan.shape.size(), fold_chunk};
  const Chunks all_but_last{(chunks.count() - 1) * fold_chunk, fold_chunk};
  Array<T> carries(all_but_last.count());
  all_but_last.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
    run_vectorised(
        [&] { carries[chunk] = fold<T>([=](auto at) { return input[at]; }, begin, end, op); });
  });
  if (start && !carries.empty()) carries[0] = op(*start, carries[0]);
  std::partial_sum(carries.begin(), carries.end(), carries.begin(), op);

  chunks.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
    if (start) {
      // Not std::exclusive_scan, which GCC 12 gets wrong when the output is the input.
      T sum = chunk == 0 ? *start : carries[chunk - 1];
      for (std::int64_t at = begin; at < end; ++at) {
        output[at] = std::exchange(sum, op(sum, input[at]));
      }
    } else if (chunk == 0) {
      std::inclusive_scan(input, input + end, output, op);
    } else {
      std::inclusive_scan(input + begin, input + end, output + begin, op, carries[chunk - 1]);
    }
  });
}

}  // namespace rill::detail::on_cpu
