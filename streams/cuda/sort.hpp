#pragma once

#include <rill/streams/cpu/sort.hpp>
#include <rill/streams/cuda/algorithm.hpp>
#include <rill/streams/cuda/launch.hpp>

#include <cub/device/device_radix_sort.cuh>

namespace rill::detail::on_cuda {

/// Leaves the sorted records in `current`, which it may exchange with `spare`.
template <class Key, class Value>
void radix_sort(Tag /*backend*/, const Plan& plan, Records<Key, Value>& current,
                Records<Key, Value>& spare, int bits) {
  const std::int64_t size = plan.shape.size();
  cub::DoubleBuffer<Key> keys(current.keys, spare.keys);
  run_algorithm(plan, [&](void* scratch, std::size_t& bytes, cudaStream_t queue) {
    if constexpr (std::is_void_v<Value>) {
      return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, size, 0, bits, queue);
    } else {
      cub::DoubleBuffer<Value> values(current.values, spare.values);
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, values, size, 0, bits, queue);
    }
  });
  if (keys.Current() == spare.keys) std::swap(current, spare);
}

}  // namespace rill::detail::on_cuda
