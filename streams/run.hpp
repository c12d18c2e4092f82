#pragma once

#include <rill/streams/binding.hpp>
#include <rill/streams/cpu/launch.hpp>
#include <rill/streams/cpu/push.hpp>

#ifdef __CUDACC__
#include <rill/streams/cuda/bounded_push.hpp>
#include <rill/streams/cuda/launch.hpp>
#include <rill/streams/cuda/push.hpp>
#endif

namespace rill {

namespace detail {

template <class T>
RILL_KERNEL void assign(const T& value, T& element) {
  element = value;
}

inline namespace RILL_MODE {

/// Calls `work(backend)`, with the Tag of the back end that the plan is for, and finishes the plan.
template <class Work>
void on_backend(const Plan& plan, const Work& work) {
  tallied(plan.context, plan.name, plan.shape.size(), [&] {
#ifdef __CUDACC__
    if (plan.context.backend() == Backend::cuda) return work(on_cuda::Tag());
#endif
    work(on_cpu::Tag());
  });
  plan.finish();
}

inline void launch(Unbound /*bound*/) {}

template <class Call, class... Targets, class... Tiles>
void launch(Bound<Call, std::tuple<Targets...>, std::tuple<Tiles...>> bound) {
  static_assert(sizeof...(Tiles) == 0 || sizeof...(Tiles) + sizeof...(Targets) == 1,
                "a kernel with a Tile takes no Push and no second Tile");
  bound.flatten();
  on_backend(bound.plan, [&](auto backend) {
    if constexpr (sizeof...(Tiles) > 0) {
      map_tiles(backend, bound.plan, bound.call, Tiles()...);
    } else if constexpr (sizeof...(Targets) == 0) {
      map(backend, bound.plan, bound.call);
    } else if constexpr (((Targets::bound != unbounded) && ...)) {
      push_once(backend, bound.plan, bound.call, bound.targets);
    } else {
      count_and_push(backend, bound.plan, bound.call, bound.targets);
    }
  });
  std::apply([](auto&... targets) { (targets.commit(), ...); }, bound.targets);
}

}  // namespace RILL_MODE
}  // namespace detail

inline namespace RILL_MODE {

/// Runs a kernel once for each element of its outputs; without outputs, of its inputs; or of
/// `over(shape)`, given as the first argument. The kernel's signature says what each argument is:
///
///   T, const T&                              a constant, or an input if the argument is a Source
///   T&                                       an output, which holds the element's value on entry
///   Indexed, Gather, Table, Scatter, Push    a stream, used as that class describes
///   Index, Tile                              no argument
///
/// Inputs are stretched or thinned at whole ratios. One stream may be both an input and an output.
/// Any other overlap with what is written throws ArgumentError, as do other mismatches of shape or
/// context. Only a kernel with a Push waits.
template <auto Kernel, class... Arguments>
void run(Arguments&&... arguments) {
  detail::launch(detail::bind_function<Kernel>(arguments...));
}

/// The same for a functor or a RILL_LAMBDA.
template <class Kernel, class... Arguments>
  requires std::is_class_v<Kernel>
void run(const Kernel& kernel, Arguments&&... arguments) {
  detail::launch(detail::bind_functor(kernel, arguments...));
}

template <StreamLike S>
void fill(S&& stream, const ElementOf<S>& value) {
  detail::launch(detail::bind_named<detail::assign<ElementOf<S>>>("fill", value, stream));
}

/// Sets the elements to those of an input, which is resized to fit.
template <StreamLike S, Source Values>
void fill(S&& stream, const Values& values) {
  detail::launch(detail::bind_named<detail::assign<ElementOf<S>>>("fill", values, stream));
}

}  // namespace RILL_MODE
}  // namespace rill
