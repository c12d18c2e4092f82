#pragma once

#include <rill/streams/cpu/launch.hpp>
#include <rill/streams/operators.hpp>

#include <numeric>

namespace rill::detail::on_cpu {

constexpr std::int64_t fold_chunk = 16384;

/// Folds `values[begin]` to `values[end - 1]`, of which there is at least one.
template <class T, class Values, class Operator>
T fold(const Values& values, std::int64_t begin, std::int64_t end, const Operator& op) {
  T result = values[begin++];
  if constexpr (Commutative<Operator> && std::is_arithmetic_v<T>) {
    // Separate sums can be vectorised. Their number is fixed, so every processor rounds alike.
    constexpr std::int64_t ways = 32;
    if (end - begin >= ways) {
      std::array<T, ways> sums{};
      for (T& sum : sums) sum = values[begin++];
      for (; end - begin >= ways; begin += ways) {
        for (int way = 0; way < ways; ++way) sums[way] = op(sums[way], T(values[begin + way]));
      }
      result = std::accumulate(sums.begin(), sums.end(), result, op);
    }
  }
  for (; begin < end; ++begin) result = op(result, T(values[begin]));
  return result;
}

template <class T, class Values, class Operator>
Array<T> fold_chunks(const Chunks& chunks, const Values& values, const Operator& op) {
  Array<T> results(chunks.count());
  chunks.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
    run_vectorised([&] { results[chunk] = fold<T>(Values(values), begin, end, op); });
  });
  return results;
}

/// Folds the values, of which there is at least one, into `result`.
template <class T, class Values, class Operator>
void fold_into(Tag /*backend*/, const Plan& plan, const Values& values, const Operator& op,
               std::optional<T>& result) {
  for (const T& part : fold_chunks<T>({plan.shape.size(), fold_chunk}, values, op)) {
    result = result ? op(*result, part) : part;
  }
}

}  // namespace rill::detail::on_cpu
