#pragma once

#include <rill/streams/blocks.hpp>
#include <rill/streams/cpu/launch.hpp>
#include <rill/streams/operators.hpp>

#include <numeric>

namespace rill::detail::on_cpu {

constexpr std::int64_t fold_chunk = 16384;

/// Separate sums can be vectorised. Their number is fixed, so every processor rounds alike.
template <int Ways, class T, class Value, class Operator>
T fold_interleaved(const Value& value, std::int64_t& at, std::int64_t end, const Operator& op) {
  std::array<T, Ways> sums{};
  for (int way = 0; way < Ways; ++way) sums[way] = value(at + way);
  for (at += Ways; end - at >= Ways; at += Ways) {
    for (int way = 0; way < Ways; ++way) sums[way] = op(sums[way], T(value(at + way)));
  }
  return std::accumulate(sums.begin() + 1, sums.end(), sums[0], op);
}

/// Keeps the order, but still gives the processor four chains to work on.
template <class T, class Value, class Operator>
T fold_quarters(const Value& value, std::int64_t& at, std::int64_t end, const Operator& op) {
  const std::int64_t quarter = (end - at) / 4;
  std::array<T, 4> sums{T(value(at)), T(value(at + quarter)), T(value(at + 2 * quarter)),
                        T(value(at + 3 * quarter))};
  for (std::int64_t step = 1; step < quarter; ++step) {
    RILL_UNROLL
    for (int way = 0; way < 4; ++way)
      sums[way] = op(sums[way], T(value(at + way * quarter + step)));
  }
  at += 4 * quarter;
  return op(op(sums[0], sums[1]), op(sums[2], sums[3]));
}

/// Folds `value(at)` to `value(end - 1)`, of which there is at least one.
template <class T, class Value, class Operator>
T fold(const Value& value, std::int64_t at, std::int64_t end, const Operator& op) {
  T result = [&] {
    if constexpr (Commutative<Operator, T> && std::is_arithmetic_v<T>) {
      if (end - at >= 64) return fold_interleaved<32, T>(value, at, end, op);
      if (end - at >= 8) return fold_interleaved<4, T>(value, at, end, op);
    } else if constexpr (sizeof(T) <= 16) {
      if (end - at >= 8) return fold_quarters<T>(value, at, end, op);
    }
    return T(value(at++));
  }();
  for (; at < end; ++at) result = op(result, T(value(at)));
  return result;
}

/// How many narrow blocks are folded side by side, so that their rows are read as one.
inline std::int64_t blocks_abreast(const Blocks& blocks) {
  return std::clamp<std::int64_t>(element_grain / blocks.block.x, 1, blocks.grid.x);
}

/// In whole rows where blocks go abreast.
inline std::int64_t part_length(Tag /*backend*/, const Blocks& blocks) {
  const std::int64_t abreast = blocks_abreast(blocks);
  if (abreast == 1) return fold_chunk;
  return blocks.block.x * std::max<std::int64_t>(64, fold_chunk / (abreast * blocks.block.x));
}

/// Folds one part of `count` blocks, of which `outer` is the first, into `sums`.
template <class T, class Call, class Operator>
void fold_abreast(const Blocks& blocks, Call call, const Operator& op, const Index& outer,
                  std::int64_t count, std::int64_t part, T* sums) {
  typename Call::Spares spares;
  const std::int64_t begin = part * blocks.part_length;
  const std::int64_t end = std::min(blocks.block.size(), begin + blocks.part_length);
  for (std::int64_t at = begin; at < end;) {
    const Index inner = blocks.block.index(at);
    const Index first = blocks.index(outer, inner);
    const std::int64_t length = std::min(blocks.block.x - inner.x, end - at);
    call.seek(first, count * length, spares);
    const auto value = [&](std::int64_t step) {
      return call(Visit<Access::row>{along_row(first, step), step});
    };
    if (length == 1 && at > begin) {
      RILL_INDEPENDENT
      for (std::int64_t k = 0; k < count; ++k) sums[k] = op(sums[k], T(value(k)));
    } else {
      for (std::int64_t k = 0; k < count; ++k) {
        const T sum = fold<T>(value, k * length, (k + 1) * length, op);
        sums[k] = at == begin ? sum : op(sums[k], sum);
      }
    }
    at += length;
  }
}

template <class T, class Call, class Operator>
void fold_parts(Tag /*backend*/, const Plan& /*plan*/, const Blocks& blocks, const Call& call,
                const Operator& op, T* results) {
  const std::int64_t abreast = blocks_abreast(blocks);
  const std::int64_t parts = blocks.parts();
  const std::int64_t groups_a_row = (blocks.grid.x + abreast - 1) / abreast;
  const std::int64_t tasks = blocks.grid.size() / blocks.grid.x * groups_a_row * parts;
  const std::int64_t task_size = abreast * std::min(blocks.part_length, blocks.block.size());
  parallel_for(tasks, std::max<std::int64_t>(1, fold_chunk / task_size), [&](auto begin, auto end) {
    Array<T> sums(abreast);
    run_vectorised([&] {
      for (std::int64_t task = begin; task < end; ++task) {
        const std::int64_t group = task / parts;
        const std::int64_t column = group % groups_a_row * abreast;
        const std::int64_t first = group / groups_a_row * blocks.grid.x + column;
        const std::int64_t count = std::min(abreast, blocks.grid.x - column);
        fold_abreast(blocks, call, op, blocks.grid.index(first), count, task % parts, sums.data());
        for (std::int64_t k = 0; k < count; ++k)
          results[(first + k) * parts + task % parts] = sums[k];
      }
    });
  });
}

}  // namespace rill::detail::on_cpu
