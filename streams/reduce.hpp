#pragma once

#include <rill/streams/cpu/reduce.hpp>
#include <rill/streams/run.hpp>

#ifdef __CUDACC__
#include <rill/streams/cuda/reduce.hpp>
#endif

namespace rill {

namespace detail {

/// What a kernel returns at each element, computed on demand.
template <class Call>
struct Results {
  Call call;
  Shape shape;

  RILL_KERNEL auto operator[](std::int64_t at) const { return call(Visit<true>{shape.index(at)}); }
};

inline namespace RILL_MODE {

template <class T, class Values, class Operator>
T reduce_values(const Plan& plan, const Values& values, const Operator& op,
                std::optional<T> result) {
  if (plan.shape.size() > 0) {
    on_backend(plan, [&](auto backend) { fold_into(backend, plan, values, op, result); });
  }
  if (!result) throw ArgumentError("reduce: the stream is empty, and no starting value was given");
  return *result;
}

}  // namespace RILL_MODE
}  // namespace detail

inline namespace RILL_MODE {

/// Folds `start` and the elements with an associative operator, and waits for the result. The
/// operands keep their order unless the operator is Commutative. On one back end the result
/// repeats exactly, whatever the number of threads.
template <StreamLike S, class Operator>
ElementOf<S> reduce(const S& stream, const Operator& op, const ElementOf<S>& start) {
  return detail::reduce_values<ElementOf<S>>({"reduce", stream.context(), stream.size()},
                                             stream.data(), op, start);
}

/// The same with no starting value. An empty stream has a Sum of zero, and otherwise throws.
template <StreamLike S, class Operator>
ElementOf<S> reduce(const S& stream, const Operator& op) {
  std::optional<ElementOf<S>> start;
  if constexpr (std::is_same_v<Operator, Sum>) start.emplace();
  return detail::reduce_values({"reduce", stream.context(), stream.size()}, stream.data(), op,
                               start);
}

/// Folds `start` and what a kernel returns at each element, without storing those values. The
/// arguments are as for `run`, but the kernel may only read.
template <auto Kernel, class Operator, class T, class... Arguments>
T transform_reduce(const Operator& op, const T& start, const Arguments&... arguments) {
  const auto bound = detail::bind_function<Kernel>(arguments...);
  const detail::Results<decltype(bound.call)> values{bound.call, bound.plan.shape};
  return detail::reduce_values<T>(bound.plan, values, op, start);
}

}  // namespace RILL_MODE
}  // namespace rill
