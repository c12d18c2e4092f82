#pragma once

#include <rill/streams/cpu/scan.hpp>
#include <rill/streams/run.hpp>

#ifdef __CUDACC__
#include <rill/streams/cuda/scan.hpp>
#endif

namespace rill {

namespace detail::inline RILL_MODE {

template <class T, class Operator>
void scan_stream(const View<const T>& input, const View<T>& output, const Operator& op,
                 const std::optional<T>& start) {
  require_functor<Operator>();
  std::array uses{Use{Role::input, region_of(input), true, false, 1},
                  Use{Role::output, region_of(output), true, false, 2}};
  const Plan plan = make_plan({"scan", Compiler::has_cuda}, uses);
  if (plan.shape.size() == 0) return;
  on_backend(plan, [&](auto backend) {
    scan(backend, plan, reinterpret_cast<const T*>(uses[0].region.data),
         reinterpret_cast<T*>(uses[1].region.data), op, start);
  });
}

/// An input that is not a stream is first written to the output.
template <class In, class Out>
View<const ElementOf<In>> as_stream(const In& input, Out& output) {
  static_assert(std::is_same_v<ElementOf<In>, ElementOf<Out>>,
                "rill: a scan's input and output must have the same element type");
  if constexpr (StreamLike<In>) {
    return input;
  } else {
    launch(bind_named<assign<ElementOf<In>>>("scan", input, output));
    return output;
  }
}

}  // namespace detail::inline RILL_MODE

inline namespace RILL_MODE {

/// Sets each output to the fold of the inputs up to its own, in row-major order. The operator must
/// be associative. The output has the input's shape, and may be the input.
template <Source In, StreamLike Out, class Operator = Sum>
void inclusive_scan(const In& input, Out&& output, const Operator& op = {}) {
  detail::scan_stream<ElementOf<In>>(detail::as_stream(input, output), output, op, std::nullopt);
}

/// The same with the fold of `start` and the inputs before its own.
template <Source In, StreamLike Out, class Operator>
void exclusive_scan(const In& input, Out&& output, const Operator& op, const ElementOf<In>& start) {
  detail::scan_stream<ElementOf<In>>(detail::as_stream(input, output), output, op, start);
}

template <Source In, StreamLike Out>
void exclusive_scan(const In& input, Out&& output) {
  exclusive_scan(input, output, Sum{}, ElementOf<In>{});
}

}  // namespace RILL_MODE
}  // namespace rill
