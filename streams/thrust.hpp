#pragma once

// Shares memory with Thrust, with no copy. Only nvcc can compile this header.

#include <rill/streams/view.hpp>

#include <thrust/device_ptr.h>
#include <thrust/device_vector.h>
#include <thrust/system/cuda/execution_policy.h>

namespace rill {

namespace detail {

inline void require_gpu(std::string_view operation, const Context& context) {
  if (context.backend() == Backend::cuda) return;
  throw ArgumentError(std::string(operation) + ": Thrust's memory needs a CUDA context");
}

}  // namespace detail

/// The vector must not be resized or destroyed while the view is in use.
template <class Vector>
  requires requires(Vector& vector) { vector.data().get(); }
auto wrap(Vector& vector, const Context& context = Context::current()) {
  detail::require_gpu("wrap", context);
  return wrap(vector.data().get(), static_cast<std::int64_t>(vector.size()), context);
}

/// Thrust's iterators over a stream on the GPU, in row-major order.
template <StreamLike S>
auto device_begin(S&& stream) {
  detail::require_gpu("device_begin", stream.context());
  detail::require_dense("device_begin", stream);
  return thrust::device_pointer_cast(stream.data());
}

template <StreamLike S>
auto device_end(S&& stream) {
  return device_begin(stream) + stream.size();
}

/// Makes a Thrust algorithm take its turn in a context's queue, without waiting for it.
inline auto thrust_policy(const Context& context = Context::current()) {
  detail::require_gpu("thrust_policy", context);
  return thrust::cuda::par_nosync.on(context.queue());
}

}  // namespace rill
