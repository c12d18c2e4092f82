#pragma once

// For each kind of parameter: which arguments it accepts, what it does with one, and its port.

#include <rill/streams/plan.hpp>
#include <rill/streams/ports.hpp>
#include <rill/streams/sources.hpp>

namespace rill::detail {

template <class Parameter, class Bare = std::remove_cvref_t<Parameter>>
struct Binder;

/// `Number`, in `port`, is how many Push parameters come before this one.
struct BinderDefaults {
  static constexpr std::size_t arguments = 1;
  static constexpr std::size_t pushes = 0;
  static constexpr bool is_output = false;
  /// Whether it tells the kernel about rows and columns.
  template <class Argument>
  static constexpr bool needs_axes = false;

  static std::tuple<> target(const auto& /*argument*/) { return {}; }
  static std::tuple<> tile() { return {}; }
};

struct NoArgument {};

template <class S, class T>
concept SourceOf = Source<S> && std::is_same_v<ElementOf<S>, T>;
template <class S, class T>
concept StreamOf = StreamLike<S> && SourceOf<S, T>;

Use input_use(const StreamLike auto& stream) { return {Role::input, region_of(stream)}; }

template <class Generator>
Use input_use(const Generated<Generator>& source) {
  return {Role::input, {.shape = source.shape(), .strides = Strides::dense(source.shape())}};
}

template <class Inner>
Use input_use(const Resized<Inner>& resized) {
  Use use = input_use(resized.source);
  use.takes_any_ratio = true;
  return use;
}

template <StreamLike S>
InputPort<ElementOf<S>> input_port(const S& /*stream*/, const Use& use, const Shape& over) {
  return {use.region, over};
}

template <class Generator>
GeneratedPort<Generator> input_port(const Generated<Generator>& source, const Use& use,
                                    const Shape& over) {
  return {{}, source.generator(), {use.region, over}};
}

template <class Inner>
auto input_port(const Resized<Inner>& resized, const Use& use, const Shape& over) {
  return input_port(resized.source, use, over);
}

template <class Parameter, class T>
struct Binder : BinderDefaults {
  static constexpr bool is_output = std::is_same_v<Parameter, T&>;

  template <class Argument>
  static constexpr bool accepts =
      is_output ? StreamOf<Argument, T> && Writable<Argument>
                : SourceOf<Argument, T> || (!Source<Argument> && std::is_trivially_copyable_v<T> &&
                                            std::is_convertible_v<Argument&, T>);
  template <class Argument>
  static constexpr bool needs_axes = Source<Argument> && !StreamLike<Argument>;

  template <class Argument>
  static Use use(const Argument& argument) {
    if constexpr (is_output)
      return {Role::output, region_of(argument)};
    else if constexpr (Source<Argument>)
      return input_use(argument);
    else
      return {};
  }

  template <std::size_t Number, class Argument>
  static auto port(const Argument& argument, const Use& use, const Shape& over) {
    if constexpr (is_output) {
      return OutputPort<T>(use.region, over);
    } else if constexpr (Source<Argument>) {
      return input_port(argument, use, over);
    } else {
      return ConstantPort<T>{{}, static_cast<T>(argument)};
    }
  }
};

template <class Parameter, class T>
struct Binder<Parameter, Indexed<T>> : BinderDefaults {
  template <class Argument>
  static constexpr bool accepts = SourceOf<Argument, T>;
  template <class Argument>
  static constexpr bool needs_axes = true;

  static Use use(const auto& source) { return input_use(source); }

  template <std::size_t Number>
  static auto port(const auto& source, const Use& use, const Shape& over) {
    return IndexedPort<decltype(input_port(source, use, over))>{input_port(source, use, over)};
  }
};

template <class Held>
struct SuppliedBinder : BinderDefaults {
  static constexpr std::size_t arguments = 0;
  template <class Argument>
  static constexpr bool accepts = true;
  template <class Argument>
  static constexpr bool needs_axes = std::is_same_v<Held, IndexPort>;

  static Use use(NoArgument /*argument*/) { return {}; }

  template <std::size_t Number>
  static Held port(NoArgument /*argument*/, const Use& /*use*/, const Shape& /*over*/) {
    return {};
  }
};

template <class Parameter>
struct Binder<Parameter, Index> : SuppliedBinder<IndexPort> {};

template <class Parameter, int Lanes, class Scratch>
struct Binder<Parameter, Tile<Lanes, Scratch>> : SuppliedBinder<TilePort<Lanes, Scratch>> {
  static std::tuple<TilePort<Lanes, Scratch>> tile() { return {}; }
};

template <class Parameter, class T>
struct Binder<Parameter, Gather<T>> : BinderDefaults {
  template <class Argument>
  static constexpr bool accepts = StreamOf<Argument, T>;

  static Use use(const auto& stream) { return {Role::gather, region_of(stream)}; }

  template <std::size_t Number>
  static ConstantPort<Gather<T>, false> port(const auto& /*stream*/, const Use& use,
                                             const Shape& /*over*/) {
    const Region& region = use.region;
    return {{}, {reinterpret_cast<const T*>(region.data), region.shape, region.strides}};
  }
};

template <class Parameter, class T>
struct Binder<Parameter, Table<T>> : BinderDefaults {
  template <class Argument>
  static constexpr bool accepts = StreamOf<Argument, T>;

  static Use use(const auto& stream) { return {Role::table, region_of(stream), true}; }

  template <std::size_t Number>
  static ConstantPort<Table<T>, false> port(const auto& stream, const Use& use,
                                            const Shape& /*over*/) {
    return {{}, {reinterpret_cast<const T*>(use.region.data), stream.size()}};
  }
};

template <class Parameter, class T>
struct Binder<Parameter, Scatter<T>> : BinderDefaults {
  template <class Argument>
  static constexpr bool accepts = StreamOf<Argument, T> && Writable<Argument>;

  static Use use(const auto& stream) { return {Role::scatter, region_of(stream), true}; }

  template <std::size_t Number>
  static ScatterPort<T> port(const auto& stream, const Use& use, const Shape& /*over*/) {
    return {{}, reinterpret_cast<T*>(use.region.data), stream.size()};
  }
};

template <class Parameter, class T, int Max>
struct Binder<Parameter, Push<T, Max>> : BinderDefaults {
  static constexpr std::size_t pushes = 1;
  template <class Argument>
  static constexpr bool accepts =
      std::is_same_v<Argument, Stream<T>> || std::is_same_v<const Argument, const Append<T>>;

  static Use use(auto& argument) {
    return {Role::push, region_of(PushTarget<T, Max>(argument).stream())};
  }
  static auto target(auto& argument) { return std::tuple(PushTarget<T, Max>(argument)); }

  template <std::size_t Number>
  static PushPort<T, Max, Number> port(const auto& /*argument*/, const Use& /*use*/,
                                       const Shape& /*over*/) {
    return {};
  }
};

}  // namespace rill::detail
