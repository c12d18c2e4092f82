#pragma once

#include <rill/streams/cpu/reduce.hpp>
#include <rill/streams/run.hpp>

#ifdef __CUDACC__
#include <rill/streams/cuda/reduce.hpp>
#endif

#include <limits>

namespace rill {

namespace detail {

template <class T>
RILL_KERNEL T identity(const T& value) {
  return value;
}

/// The call that returns a stream's own elements.
template <class T>
using Reading = Call<Function<identity<T>>, PortAt<0, InputPort<T>>>;

/// Numbers are folded in a type that holds both the values and the start.
template <class AnyCall, class Start>
auto fold_type() {
  using Value = decltype(std::declval<const AnyCall&>()(Visit<Access::any>{}));
  if constexpr (std::is_arithmetic_v<Value> && std::is_arithmetic_v<Start>) {
    return std::common_type<Value, Start>();
  } else if constexpr (std::is_arithmetic_v<Start>) {
    return std::type_identity<Value>();
  } else {
    return std::type_identity<Start>();
  }
}

template <class AnyCall, class Start>
using FoldType = decltype(fold_type<AnyCall, Start>())::type;

/// What the operator leaves unchanged, where that is known.
template <class T, class Operator>
std::optional<T> neutral_value() {
  using Limits = std::numeric_limits<T>;
  if constexpr (!std::is_arithmetic_v<T>) {
    if constexpr (std::is_same_v<Operator, Sum> && requires { T::length(); }) return T(0);
  } else if constexpr (std::is_same_v<Operator, Sum> || std::is_same_v<Operator, Product>) {
    return std::is_same_v<Operator, Sum> ? T{0} : T{1};
  } else if constexpr (std::is_same_v<Operator, Min>) {
    return Limits::has_infinity ? Limits::infinity() : Limits::max();
  } else if constexpr (std::is_same_v<Operator, Max>) {
    return Limits::has_infinity ? static_cast<T>(-Limits::infinity()) : Limits::lowest();
  }
  return std::nullopt;
}

/// The fold of no elements, which only a Sum and a Product have.
template <class T, class Operator>
T empty_fold(std::string_view name) {
  const std::optional<T> neutral = neutral_value<T, Operator>();
  if (neutral && !std::is_same_v<Operator, Min> && !std::is_same_v<Operator, Max>) return *neutral;
  throw ArgumentError(std::string(name) + ": there is nothing to fold, and no starting value");
}

template <class Tag, class T, class AnyCall, class Operator>
// NOLINTNEXTLINE(misc-no-recursion): each round has far fewer values.
void fold_blocks(Tag backend, const Plan& plan, Blocks blocks, const AnyCall& call,
                 const Operator& op, T* results) {
  blocks.part_length = part_length(backend, blocks);
  if (blocks.parts() == 1) return fold_parts(backend, plan, blocks, call, op, results);
  const Blocks next = Blocks::runs(blocks.grid.size(), blocks.parts());
  Stream<T> parts(next.source, plan.context);
  fold_parts(backend, plan, blocks, call, op, parts.data());
  fold_blocks(backend, Plan{plan.name, plan.context, next.source}, next,
              Reading<T>{{{region_of(parts), next.source}}, {}}, op, results);
}

inline namespace RILL_MODE {

/// Returns whether `start` went into the result.
template <class Tag, class T, class AnyCall, class Operator>
bool fold_whole(Tag backend, const Plan& plan, const AnyCall& call, const Operator& op,
                [[maybe_unused]] const std::optional<T>& start, T* result) {
#ifdef __CUDACC__
  if constexpr (std::is_same_v<Tag, on_cuda::Tag> && std::is_same_v<AnyCall, Reading<T>> &&
                Commutative<Operator, T>) {
    const std::optional<T> seed = start ? start : neutral_value<T, Operator>();
    if (seed && plan.is_flat()) {
      on_cuda::fold_in_any_order(plan, call.port.data, op, *seed, result);
      return true;
    }
  }
#endif
  fold_blocks(backend, plan, Blocks::cut(plan.name, plan.shape, 1), call, op, result);
  return false;
}

template <class T, class AnyCall, class Operator>
T fold_to_value(Bound<AnyCall, std::tuple<>, std::tuple<>> bound, const Operator& op,
                const std::optional<T>& start) {
  static_assert(AnyCall::only_reads, "a kernel whose results are reduced may not write");
  require_functor<Operator>();
  bound.flatten();
  const Plan& plan = bound.plan;
  if (plan.shape.size() == 0) return start ? *start : empty_fold<T, Operator>(plan.name);

  alignas(T) std::array<std::byte, sizeof(T)> folded{};
  bool has_folded_start = false;
  on_backend(plan, [&](auto backend) {
    plan.context.device().receive(folded.data(), sizeof(T), plan.name, [&](void* place) {
      has_folded_start = fold_whole(backend, plan, bound.call, op, start, static_cast<T*>(place));
    });
  });
  const T& result = *reinterpret_cast<const T*>(folded.data());
  return start && !has_folded_start ? op(*start, result) : result;
}

template <class AnyBound, class Operator, class Start>
auto fold_from(AnyBound bound, const Operator& op, const Start& start) {
  if constexpr (std::is_same_v<AnyBound, Unbound>) {
    return start;
  } else {
    using T = FoldType<decltype(bound.call), Start>;
    return fold_to_value<T>(std::move(bound), op, static_cast<T>(start));
  }
}

template <class T, class Operator>
void fold_to_stream(Unbound /*bound*/, const Operator& /*op*/, const View<T>& /*target*/) {}

template <class T, class AnyCall, class Operator>
void fold_to_stream(Bound<AnyCall, std::tuple<>, std::tuple<>> bound, const Operator& op,
                    const View<T>& target) {
  static_assert(AnyCall::only_reads, "a kernel whose results are reduced may not write");
  require_functor<Operator>();
  static_assert(std::is_same_v<FoldType<AnyCall, T>, T>,
                "rill: the result's type cannot hold the values");
  Plan& plan = bound.plan;
  Blocks blocks = Blocks::cut(plan.name, plan.shape, target.shape());
  if (target.empty()) return;
  if (std::ranges::any_of(bound.uses,
                          [&](const Use& use) { return overlap(use.region, region_of(target)); })) {
    throw ArgumentError(std::string(plan.name) + ": the result overlaps a stream that is read");
  }
  if (blocks.block.size() == 0) return rill::fill(target, empty_fold<T, Operator>(plan.name));
  if (blocks.are_runs()) bound.flatten();
  if (plan.is_flat()) blocks = Blocks::runs(target.size(), blocks.block.size());

  const bool is_direct = target.context() == plan.context && region_of(target).is_dense();
  Stream<T> results(is_direct ? Shape() : target.shape(), plan.context);
  on_backend(plan, [&](auto backend) {
    fold_blocks(backend, plan, blocks, bound.call, op, is_direct ? target.data() : results.data());
  });
  if (!is_direct) copy_region("stage out", region_of(results), region_of(target));
}

}  // namespace RILL_MODE
}  // namespace detail

inline namespace RILL_MODE {

/// Folds `start` and the elements with an associative operator, and waits for the result. The
/// operands keep their row-major order unless the operator is Commutative. On one back end the
/// result repeats exactly, whatever the number of threads. Numbers are folded in the common type of
/// the elements and `start`.
template <Source S, class Operator, class Start = ElementOf<S>>
  requires(!StreamLike<Start>)
auto reduce(const S& source, const Operator& op, const Start& start) {
  return detail::fold_from(detail::bind_named<detail::identity<ElementOf<S>>>("reduce", source), op,
                           start);
}

/// The same with no starting value. An empty source throws, but for a Sum, or a Product of numbers.
template <Source S, class Operator>
ElementOf<S> reduce(const S& source, const Operator& op) {
  using T = ElementOf<S>;
  return detail::fold_to_value<T>(detail::bind_named<detail::identity<T>>("reduce", source), op,
                                  std::nullopt);
}

/// Folds one block of the source into each element of a smaller stream, whose extents must divide
/// the source's: rows into (rows, 1), columns into (1, columns), or tiles. It does not wait.
template <Source S, class Operator, detail::Writable Target>
void reduce(const S& source, const Operator& op, Target&& target) {
  using T = ElementOf<S>;
  detail::fold_to_stream<ElementOf<Target>>(
      detail::bind_named<detail::identity<T>>("reduce", source), op, target);
}

/// Folds `start` and what a kernel returns at each element, without storing those values. The
/// arguments are as for `run`, but the kernel may only read.
template <auto Kernel, class Operator, class T, class... Arguments>
  requires(!StreamLike<T>)
auto transform_reduce(const Operator& op, const T& start, const Arguments&... arguments) {
  return detail::fold_from(detail::bind_function<Kernel>(arguments...), op, start);
}

/// The same into a smaller stream.
template <auto Kernel, class Operator, detail::Writable Target, class... Arguments>
void transform_reduce(const Operator& op, Target&& target, const Arguments&... arguments) {
  detail::fold_to_stream<ElementOf<Target>>(detail::bind_function<Kernel>(arguments...), op,
                                            target);
}

/// The same two for a functor or a RILL_LAMBDA.
template <class Kernel, class Operator, class T, class... Arguments>
  requires(std::is_class_v<Kernel> && !StreamLike<T>)
auto transform_reduce(const Kernel& kernel, const Operator& op, const T& start,
                      const Arguments&... arguments) {
  return detail::fold_from(detail::bind_functor(kernel, arguments...), op, start);
}

template <class Kernel, class Operator, detail::Writable Target, class... Arguments>
  requires std::is_class_v<Kernel>
void transform_reduce(const Kernel& kernel, const Operator& op, Target&& target,
                      const Arguments&... arguments) {
  detail::fold_to_stream<ElementOf<Target>>(detail::bind_functor(kernel, arguments...), op, target);
}

}  // namespace RILL_MODE
}  // namespace rill
