#pragma once

#include <rill/streams/cpu/scan.hpp>
#include <rill/streams/run.hpp>

#ifdef __CUDACC__
#include <rill/streams/cuda/scan.hpp>
#endif

namespace rill {

namespace detail::inline RILL_MODE {

template <class T, class Operator>
void scan_stream(View<const T> input, View<T> output, const Operator& op,
                 const std::optional<T>& start) {
  const std::array uses{Use(Role::input, input), Use(Role::output, output)};
  const Plan plan = make_plan("scan", std::nullopt, uses);
  if (plan.shape.size() == 0) return;
  on_backend(plan,
             [&](auto backend) { scan(backend, plan, input.data(), output.data(), op, start); });
}

}  // namespace detail::inline RILL_MODE

inline namespace RILL_MODE {

/// Sets each output to the fold of the inputs up to its own, in row-major order. The operator must
/// be associative. The output has the input's shape, and may be the input.
template <StreamLike In, StreamLike Out, class Operator = Sum>
void inclusive_scan(const In& input, Out&& output, const Operator& op = {}) {
  detail::scan_stream<ElementOf<In>>(input, output, op, std::nullopt);
}

/// The same with the fold of `start` and the inputs before its own.
template <StreamLike In, StreamLike Out, class Operator = Sum>
void exclusive_scan(const In& input, Out&& output, const Operator& op = {},
                    const ElementOf<In>& start = {}) {
  detail::scan_stream<ElementOf<In>>(input, output, op, start);
}

}  // namespace RILL_MODE
}  // namespace rill
