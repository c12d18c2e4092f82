#pragma once

#include <rill/streams/cuda/algorithm.hpp>
#include <rill/streams/cuda/launch.hpp>
#include <rill/streams/operators.hpp>

#include <cub/device/device_scan.cuh>

namespace rill::detail::on_cuda {

/// Exclusive if there is a `start`, otherwise inclusive.
template <class T, class Operator>
void scan(Tag /*backend*/, const Plan& plan, const T* input, T* output, const Operator& any_op,
          const std::optional<T>& start) {
  const std::int64_t size = plan.shape.size();
  // CUB has tuned itself for its own operator.
  const auto op = [&] {
    if constexpr (std::is_same_v<Operator, Sum>)
      return ::cuda::std::plus<>();
    else
      return any_op;
  }();
  run_algorithm(plan, [&](void* scratch, std::size_t& bytes, cudaStream_t queue) {
    return start ? cub::DeviceScan::ExclusiveScan(scratch, bytes, input, output, op, *start, size,
                                                  queue)
                 : cub::DeviceScan::InclusiveScan(scratch, bytes, input, output, op, size, queue);
  });
}

}  // namespace rill::detail::on_cuda
