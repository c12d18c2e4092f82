#pragma once

#include <rill/runtime/buffer.hpp>
#include <rill/runtime/cuda.hpp>
#include <rill/streams/plan.hpp>

namespace rill::detail::on_cuda {

/// Calls one of CUB's device-wide algorithms, as `algorithm(scratch, bytes, queue)`: first to learn
/// how much scratch memory it needs, then with that memory from the pool.
template <class Algorithm>
void run_algorithm(const Plan& plan, const Algorithm& algorithm) {
  const cudaStream_t queue = plan.context.queue();
  std::size_t bytes = 0;
  check_cuda(algorithm(nullptr, bytes, queue), plan.name);
  const Buffer scratch(plan.context, bytes);
  check_cuda(algorithm(scratch.as<void>(), bytes, queue), plan.name);
}

}  // namespace rill::detail::on_cuda
