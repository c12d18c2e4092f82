#pragma once

#include <rill/streams/blocks.hpp>
#include <rill/streams/cuda/algorithm.hpp>
#include <rill/streams/cuda/launch.hpp>

#include <cub/device/device_reduce.cuh>
#include <cub/util_ptx.cuh>

namespace rill::detail::on_cuda {

/// How many consecutive values a lane folds at each turn.
constexpr int fold_items = 4;

/// How many lanes share a part. Blocks with short rows get few, so that a warp's loads still fall
/// side by side, in neighbouring blocks.
inline int fold_lanes(const Blocks& blocks) {
  const auto run = static_cast<std::uint64_t>(blocks.block.x + fold_items - 1);
  return static_cast<int>(std::min<std::uint64_t>(warp_lanes, std::bit_floor(run / fold_items)));
}

/// It depends on the shapes alone, so that results repeat on any GPU.
inline std::int64_t part_length(Tag /*backend*/, const Blocks& blocks) {
  constexpr std::int64_t threads_wanted = 1 << 20;
  constexpr std::int64_t fewest_turns = 8;
  const int lanes = fold_lanes(blocks);
  const std::int64_t parts = blocks_for(threads_wanted, blocks.grid.size() * lanes);
  const std::int64_t turns = blocks_for(blocks.block.size(), parts * lanes * fold_items);
  return std::min(std::max(turns, fewest_turns) * lanes * fold_items, blocks.block.size());
}

/// Folds `count` values of a block, from one to `fold_items`, starting at `first`.
template <Access How, class T, class Call, class Operator>
__device__ __forceinline__ T fold_own(const Blocks& blocks, const Call& call, const Operator& op,
                                      const Index& outer, std::int64_t first, int count) {
  Index inner = index_of<How>(blocks.block, first);
  const auto next_value = [&]() -> T {
    const Index at = How == Access::flat
                         ? index_of<How>(blocks.source, outer.x * blocks.block.x + inner.x)
                         : blocks.index(outer, inner);
    ++inner.linear;
    if (++inner.x == blocks.block.x && How != Access::flat) {
      inner.x = 0;
      if (++inner.y == blocks.block.y) inner = blocks.block.index(inner.linear);
    }
    return call(Visit<How>{at});
  };

  T sum = next_value();
  if (How == Access::flat && count == fold_items) {
    RILL_UNROLL
    for (int item = 1; item < fold_items; ++item) sum = op(sum, next_value());
  } else {
    for (int item = 1; item < count; ++item) sum = op(sum, next_value());
  }
  return sum;
}

/// Every thread takes every turn, since lanes exchange values. One with nothing to fold repeats the
/// last value, and is passed over.
template <Access How, class T, class Call, class Operator>
__global__ __launch_bounds__(block_threads) void fold_kernel(const __grid_constant__ Blocks blocks,
                                                             std::int64_t parts, int lane_bits,
                                                             const __grid_constant__ Call call,
                                                             Operator op, T* results) {
  const int lanes = 1 << lane_bits;
  const int lane = threadIdx.x & (lanes - 1);
  const std::int64_t count = blocks.grid.size();
  const std::int64_t group = std::min(thread_element() >> lane_bits, count * parts - 1);
  const std::int64_t part = parts == 1 ? 0 : group / count;
  const Index outer = index_of<How>(blocks.grid, group - part * count);
  const std::int64_t begin = part * blocks.part_length;
  const std::int64_t end = std::min(blocks.block.size(), begin + blocks.part_length);

  cub::Uninitialized<T> total;
  for (std::int64_t start = begin; start < begin + blocks.part_length;
       start += lanes * fold_items) {
    const int left = static_cast<int>(std::min<std::int64_t>(end - start, warp_lanes * fold_items));
    const int own = left - lane * fold_items;
    T sum = fold_own<How, T>(blocks, call, op, outer, own > 0 ? start + lane * fold_items : end - 1,
                             std::clamp(own, 1, +fold_items));
    for (int distance = 1; distance < lanes; distance *= 2) {
      const T later = cub::ShuffleDown<warp_lanes>(sum, distance, warp_lanes - 1, all_lanes);
      if (own > distance * fold_items) sum = op(sum, later);
    }
    if (left > 0) total.Alias() = start == begin ? sum : op(total.Alias(), sum);
  }
  if (lane == 0 && group == thread_element() >> lane_bits) {
    results[outer.linear * parts + part] = total.Alias();
  }
}

template <class T, class Call, class Operator>
void fold_parts(Tag /*backend*/, const Plan& plan, const Blocks& blocks, const Call& call,
                const Operator& op, T* results) {
  const int lanes = fold_lanes(blocks);
  launch(plan,
         plan.is_flat() ? fold_kernel<Access::flat, T, Call, Operator>
                        : fold_kernel<Access::any, T, Call, Operator>,
         blocks_for(blocks.grid.size() * blocks.parts() * lanes, block_threads), block_threads,
         blocks, blocks.parts(), std::countr_zero(static_cast<unsigned>(lanes)), call, op, results);
}

/// CUB's own reduction is the quickest, but it reorders operands and needs a starting value.
template <class T, class Operator>
void fold_in_any_order(const Plan& plan, const T* values, const Operator& op, const T& start,
                       T* result) {
  run_algorithm(plan, [&](void* scratch, std::size_t& bytes, cudaStream_t queue) {
    return cub::DeviceReduce::Reduce(scratch, bytes, values, result, plan.shape.size(), op, start,
                                     queue);
  });
}

}  // namespace rill::detail::on_cuda
