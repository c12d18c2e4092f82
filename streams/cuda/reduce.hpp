#pragma once

#include <rill/streams/cuda/algorithm.hpp>
#include <rill/streams/cuda/launch.hpp>
#include <rill/streams/operators.hpp>

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>

namespace rill::detail::on_cuda {

constexpr int fold_items = 4;
constexpr int fold_step = block_threads * fold_items;
constexpr int most_parts = 1024;

/// Each block folds `length` consecutive values, in order.
template <class T, class Values, class Operator>
__global__ __launch_bounds__(block_threads) void fold_kernel(const __grid_constant__ Values values,
                                                             std::int64_t size, std::int64_t length,
                                                             Operator op, T* parts) {
  using Reduce = cub::BlockReduce<T, block_threads, cub::BLOCK_REDUCE_WARP_REDUCTIONS>;
  __shared__ typename Reduce::TempStorage storage;
  const std::int64_t begin = blockIdx.x * length;
  const std::int64_t end = std::min(size, begin + length);
  for (std::int64_t start = begin; start < end; start += fold_step) {
    const std::int64_t first = start + threadIdx.x * fold_items;
    T own = values[std::min(first, end - 1)];
    for (int item = 1; item < fold_items && first + item < end; ++item) {
      own = op(own, T(values[first + item]));
    }
    const auto threads =
        std::min(blocks_for(end - start, fold_items), +std::int64_t{block_threads});
    const T step = Reduce(storage).Reduce(own, op, static_cast<int>(threads));
    if (threadIdx.x == 0) parts[blockIdx.x] = start == begin ? step : op(parts[blockIdx.x], step);
    __syncthreads();
  }
}

template <class T, class Values, class Operator>
void fold_in_order(const Plan& plan, const Values& values, const Operator& op,
                   std::optional<T>& result) {
  const std::int64_t size = plan.shape.size();
  const std::int64_t length = blocks_for(size, std::int64_t{most_parts} * fold_step) * fold_step;
  Array<T> parts(blocks_for(size, length));
  const Buffer results(plan.context, bytes_of<T>(parts.size()));
  launch(plan, fold_kernel<T, Values, Operator>, parts.size(), block_threads, values, size, length,
         op, results.as<T>());
  plan.context.device().download(parts.data(), results.as<T>(), results.bytes(), plan.name);
  for (const T& part : parts) result = result ? op(*result, part) : part;
}

/// Folds the values, of which there is at least one, into `result`.
template <class T, class Values, class Operator>
void fold_into(Tag /*backend*/, const Plan& plan, const Values& values, const Operator& op,
               std::optional<T>& result) {
  // CUB's device-wide reduction is quicker, but it reorders operands and needs a starting value.
  if constexpr (Commutative<Operator> && std::is_pointer_v<Values>) {
    if (result) {
      const Buffer total(plan.context, sizeof(T));
      run_algorithm(plan, [&](void* scratch, std::size_t& bytes, cudaStream_t queue) {
        return cub::DeviceReduce::Reduce(scratch, bytes, values, total.as<T>(), plan.shape.size(),
                                         op, *result, queue);
      });
      return plan.context.device().download(&*result, total.as<T>(), sizeof(T), plan.name);
    }
  }
  fold_in_order(plan, values, op, result);
}

}  // namespace rill::detail::on_cuda
