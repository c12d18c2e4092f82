#pragma once

#include <rill/streams/binding.hpp>
#include <rill/streams/cpu/launch.hpp>

#ifdef __CUDACC__
#include <rill/streams/cuda/launch.hpp>
#endif

namespace rill {

namespace detail::inline RILL_MODE {

/// Calls `work(backend)`, with the Tag of the back end that the plan is for.
template <class Work>
void on_backend(const Plan& plan, const Work& work) {
  tallied(plan.context, plan.name, plan.shape.size(), [&] {
#ifdef __CUDACC__
    if (plan.context.backend() == Backend::cuda) return work(on_cuda::Tag());
#endif
    require_cpu(plan);
    work(on_cpu::Tag());
  });
}

template <class Call, class... Targets, class... Tiles>
void launch(Bound<Call, std::tuple<Targets...>, std::tuple<Tiles...>> bound) {
  constexpr std::size_t pushes = sizeof...(Targets);
  static_assert(sizeof...(Tiles) == 0 || sizeof...(Tiles) + pushes == 1,
                "a kernel with a Tile takes no Push and no second Tile");

  on_backend(bound.plan, [&](auto backend) {
    if constexpr (pushes > 0) {
      map_pushes(backend, bound.plan, bound.call, bound.targets);
    } else if constexpr (sizeof...(Tiles) > 0) {
      map_tiles(backend, bound.plan, bound.call, Tiles()...);
    } else {
      map(backend, bound.plan, bound.call);
    }
  });
  std::apply([](auto&... targets) { (targets.commit(), ...); }, bound.targets);
}

}  // namespace detail::inline RILL_MODE

inline namespace RILL_MODE {

/// Runs a kernel once for each element of its outputs; without outputs, of its inputs; or of
/// `over(shape)`, given as the first argument. The kernel's signature says what each argument is:
///
///   T, const T&                     a constant, or an input if the argument is a stream
///   T&                              an output, which holds the element's value on entry
///   Gather, Table, Scatter, Push    a stream, used as that class describes
///   Index, Tile                     no argument
///
/// One stream may be both an input and an output; any other overlap with what is written throws
/// ArgumentError, as do mismatched shapes and contexts. Only a kernel with a Push waits.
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

}  // namespace RILL_MODE

namespace detail {

template <class T>
RILL_KERNEL void assign(const T& value, T& element) {
  element = value;
}

}  // namespace detail

inline namespace RILL_MODE {

template <StreamLike S>
void fill(S&& stream, const ElementOf<S>& value) {
  run<detail::assign<ElementOf<S>>>(value, stream);
}

}  // namespace RILL_MODE
}  // namespace rill
