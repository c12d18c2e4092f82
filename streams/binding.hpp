#pragma once

// Matches a kernel's parameters with the arguments of a call, by the kernel's signature.

#include <rill/streams/plan.hpp>
#include <rill/streams/ports.hpp>

#include <array>
#include <numeric>
#include <tuple>

namespace rill::detail {

/// What one kind of parameter needs: its `Use`, its port and, for a Push, its target.
/// `Pushes` is the number of Push parameters before it.
template <class Parameter, class Bare = std::remove_cvref_t<Parameter>>
struct Binder;

struct BinderDefaults {
  static constexpr std::size_t arguments = 1;
  static constexpr std::size_t pushes = 0;
  static std::tuple<> target(const auto& /*argument*/) { return {}; }
  static std::tuple<> tile() { return {}; }
};

struct NoArgument {};

template <class T, class S>
void require_stream_of() {
  static_assert(std::is_same_v<ElementOf<S>, T>,
                "a stream's element type differs from that of the kernel's parameter");
}

template <class T, class S>
T* writable_data(S& stream) {
  require_stream_of<T, S>();
  static_assert(std::is_same_v<decltype(stream.data()), T*>, "a stream to be written is const");
  return stream.data();
}

template <class Parameter, class T>
struct Binder : BinderDefaults {
  static constexpr bool is_output = std::is_same_v<Parameter, T&>;

  template <class Argument>
  static Use use(const Argument& argument) {
    if constexpr (StreamLike<Argument>)
      return {is_output ? Role::output : Role::input, argument};
    else
      return {};
  }

  template <std::size_t Pushes, class Argument>
  static auto port(Argument& argument) {
    if constexpr (is_output) {
      static_assert(StreamLike<Argument>, "a T& parameter is an output and needs a stream");
      return OutputPort<T>{writable_data<T>(argument)};
    } else if constexpr (StreamLike<Argument>) {
      require_stream_of<T, Argument>();
      return InputPort<T>{argument.data()};
    } else {
      static_assert(std::is_trivially_copyable_v<T>, "a constant must be trivially copyable");
      const T value = argument;
      return ConstantPort<T>{value};
    }
  }
};

template <class Parameter>
struct Binder<Parameter, Index> : BinderDefaults {
  static constexpr std::size_t arguments = 0;
  static Use use(NoArgument /*argument*/) { return {}; }

  template <std::size_t Pushes>
  static IndexPort port(NoArgument /*argument*/) {
    return {};
  }
};

template <class Parameter, int Lanes, class Scratch>
struct Binder<Parameter, Tile<Lanes, Scratch>> : Binder<Index> {
  static std::tuple<TilePort<Lanes, Scratch>> tile() { return {}; }

  template <std::size_t Pushes>
  static TilePort<Lanes, Scratch> port(NoArgument /*argument*/) {
    return {};
  }
};

template <class Reader, class T, Role ReaderRole>
struct ReaderBinder : BinderDefaults {
  static Use use(const StreamLike auto& stream) { return {ReaderRole, stream}; }

  template <std::size_t Pushes, StreamLike S>
  static ConstantPort<Reader> port(const S& stream) {
    require_stream_of<T, S>();
    return {Reader(View<const T>(stream))};
  }
};

template <class Parameter, class T>
struct Binder<Parameter, Gather<T>> : ReaderBinder<Gather<T>, T, Role::gather> {};

template <class Parameter, class T>
struct Binder<Parameter, Table<T>> : ReaderBinder<Table<T>, T, Role::table> {};

template <class Parameter, class T>
struct Binder<Parameter, Scatter<T>> : BinderDefaults {
  static Use use(const StreamLike auto& stream) { return {Role::scatter, stream}; }

  template <std::size_t Pushes>
  static ScatterPort<T> port(StreamLike auto& stream) {
    return {writable_data<T>(stream), stream.size()};
  }
};

template <class Parameter, class T>
struct Binder<Parameter, Push<T>> : BinderDefaults {
  static constexpr std::size_t pushes = 1;
  static Use use(auto& argument) { return {Role::push, PushTarget<T>(argument).stream()}; }
  static auto target(auto& argument) { return std::tuple(PushTarget<T>(argument)); }

  template <std::size_t Pushes>
  static PushPort<T, Pushes> port(const auto& /*argument*/) {
    return {};
  }
};

/// A kernel that is ready to launch. `targets` has an entry for each Push, `tiles` for each Tile.
template <class BoundCall, class Targets, class Tiles>
struct Bound {
  Plan plan;
  BoundCall call;
  Targets targets;
  Tiles tiles;
};

template <class Result, class... Parameters>
struct Signature {
  using ResultType = Result;

  template <class Kernel, class... Arguments>
  static auto bind(std::string_view name, const Kernel& kernel, Over domain,
                   Arguments&... arguments) {
    return bind_over(name, kernel, domain.shape, std::tie(arguments...), Positions());
  }

  template <class Kernel, class... Arguments>
    requires(!(std::is_same_v<std::remove_const_t<Arguments>, Over> || ...))
  static auto bind(std::string_view name, const Kernel& kernel, Arguments&... arguments) {
    return bind_over(name, kernel, std::nullopt, std::tie(arguments...), Positions());
  }

 private:
  using Positions = std::index_sequence_for<Parameters...>;
  using Counts = std::array<std::size_t, sizeof...(Parameters)>;

  static constexpr std::size_t before(std::size_t position, const Counts& counts) {
    return std::accumulate(counts.begin(), counts.begin() + position, std::size_t{0});
  }

  static constexpr Counts argument_counts{Binder<Parameters>::arguments...};
  static constexpr Counts push_counts{Binder<Parameters>::pushes...};
  static constexpr NoArgument no_argument{};

  template <std::size_t Position, class Tuple>
  static auto& argument(const Tuple& arguments) {
    if constexpr (argument_counts[Position] == 0)
      return no_argument;
    else
      return std::get<before(Position, argument_counts)>(arguments);
  }

  template <class Kernel, class... Ports>
  static Call<Kernel, Ports...> make_call(const Kernel& kernel, const Ports&... ports) {
    return {ports..., kernel};
  }

  template <std::size_t Position, class Port>
  static PortAt<Position, Port> at(const Port& port) {
    return {port};
  }

  template <class Kernel, class Tuple, std::size_t... Position>
  static auto bind_over(std::string_view name, const Kernel& kernel,
                        const std::optional<Shape>& over, const Tuple& arguments,
                        std::index_sequence<Position...> /*positions*/) {
    static_assert(std::tuple_size_v<Tuple> == before(sizeof...(Parameters), argument_counts),
                  "a kernel takes one argument for each parameter but Index and Tile");
    const std::array<Use, sizeof...(Parameters)> uses{
        Binder<Parameters>::use(argument<Position>(arguments))...};
    Plan plan = make_plan(name, over, uses);
    // Rows matter only to a kernel that asks where it is.
    if (!(std::is_same_v<std::remove_cvref_t<Parameters>, Index> || ...)) {
      plan.shape = plan.shape.size();
    }
    auto call = make_call(
        kernel, at<Position>(Binder<Parameters>::template port<before(Position, push_counts)>(
                    argument<Position>(arguments)))...);
    auto targets = std::tuple_cat(Binder<Parameters>::target(argument<Position>(arguments))...);
    auto tiles = std::tuple_cat(Binder<Parameters>::tile()...);
    return Bound<decltype(call), decltype(targets), decltype(tiles)>{std::move(plan), call,
                                                                     std::move(targets), tiles};
  }
};

template <class Result, class... Parameters>
Signature<Result, Parameters...> signature_of(Result (*)(Parameters...));

template <class Result, class Functor, class... Parameters>
Signature<Result, Parameters...> signature_of(Result (Functor::*)(Parameters...) const);

/// A function as a functor, so that it is inlined on both back ends.
template <auto Kernel>
struct Function {
  template <class... Values>
  RILL_KERNEL auto operator()(Values&&... values) const {
    return Kernel(static_cast<Values&&>(values)...);
  }
};

template <auto Kernel>
std::string_view function_name() {
  static const std::string_view name = argument_name(__PRETTY_FUNCTION__);
  return name;
}

template <class Kernel>
std::string_view functor_name() {
  static const std::string_view name = argument_name(__PRETTY_FUNCTION__);
  return name;
}

template <auto Kernel, class... Arguments>
auto bind_function(Arguments&... arguments) {
  return decltype(signature_of(Kernel))::bind(function_name<Kernel>(), Function<Kernel>{},
                                              arguments...);
}

template <class Kernel, class... Arguments>
auto bind_functor(const Kernel& kernel, Arguments&... arguments) {
  return decltype(signature_of(&Kernel::operator()))::bind(functor_name<Kernel>(), kernel,
                                                           arguments...);
}

}  // namespace rill::detail
