#pragma once

// Matches a kernel's parameters with the arguments of a call, by the kernel's signature.

#include <rill/streams/binders.hpp>
#include <rill/streams/operators.hpp>

#include <array>
#include <numeric>
#include <tuple>

namespace rill::detail {

/// A kernel that is ready to launch. `targets` has an entry for each Push, `tiles` for each Tile.
template <class BoundCall, class Targets, class Tiles>
struct Bound {
  Plan plan;
  BoundCall call;
  Targets targets;
  Tiles tiles;
  std::array<Use, BoundCall::parameters> uses;
  bool needs_axes;

  /// Forgets about rows if nothing depends on them, which makes the loops simpler.
  void flatten() {
    if (plan.is_aligned && !needs_axes) plan.shape = plan.shape.size();
  }
};

/// What a call that does not compile binds to, so that its one error has no sequel.
struct Unbound {};

// The compiler's message shows these templates' arguments.
template <class Kernel, std::size_t ArgumentsWanted, std::size_t ArgumentsGiven>
Unbound wrong_argument_count() {
  static_assert(ArgumentsWanted == ArgumentsGiven,
                "rill: a kernel takes one argument for each parameter but Index and Tile");
  return {};
}

template <class Kernel, std::size_t ArgumentNumber, class Parameter, class Argument>
Unbound wrong_argument() {
  static_assert(ArgumentNumber == 0,
                "rill: an argument does not fit the kernel's parameter. A stream must have the "
                "parameter's element type, and not be const if it is written; a Push needs a "
                "Stream; and only an output is taken by T&");
  return {};
}

template <class... Parameters>
struct Signature {
  template <class Kernel, class First, class... Rest>
    requires std::is_same_v<const First, const Over>
  static auto bind(Request request, const Kernel& kernel, First& domain, Rest&... arguments) {
    request.over = domain.shape;
    return bind_checked(request, kernel, std::tie(arguments...), Positions());
  }

  template <class Kernel, class... Arguments>
    requires(!(std::is_same_v<const Arguments, const Over> || ...))
  static auto bind(const Request& request, const Kernel& kernel, Arguments&... arguments) {
    return bind_checked(request, kernel, std::tie(arguments...), Positions());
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

  template <std::size_t Position, class Tuple>
  using ArgumentAt = std::remove_reference_t<decltype(argument<Position>(std::declval<Tuple>()))>;

  template <class Kernel, class... Ports>
  static Call<Kernel, Ports...> make_call(const Kernel& kernel, const Ports&... ports) {
    return {ports..., kernel};
  }

  template <std::size_t Position, class Held>
  static PortAt<Position, Held> at(const Held& port) {
    return {port};
  }

  template <class Tuple, std::size_t... Position>
  static constexpr std::size_t first_misfit(std::index_sequence<Position...> /*positions*/) {
    const std::array fits{(Binder<Parameters>::template accepts<ArgumentAt<Position, Tuple>> &&
                           std::is_same_v<Parameters, std::remove_cvref_t<Parameters>&> ==
                               Binder<Parameters>::is_output)...,
                          false};
    return std::find(fits.begin(), fits.end(), false) - fits.begin();
  }

  template <class Kernel, class Tuple>
  static auto bind_checked(const Request& request, const Kernel& kernel, const Tuple& arguments,
                           Positions positions) {
    constexpr std::size_t wanted = before(sizeof...(Parameters), argument_counts);
    if constexpr (std::tuple_size_v<Tuple> != wanted) {
      return wrong_argument_count<Kernel, wanted, std::tuple_size_v<Tuple>>();
    } else if constexpr (constexpr std::size_t misfit = first_misfit<Tuple>(Positions());
                         misfit < sizeof...(Parameters)) {
      return wrong_argument<Kernel, before(misfit, argument_counts) + 1,
                            std::tuple_element_t<misfit, std::tuple<Parameters...>>,
                            ArgumentAt<misfit, Tuple>>();
    } else {
      return bind_all(request, kernel, arguments, positions);
    }
  }

  template <class Kernel, class Tuple, std::size_t... Position>
  static auto bind_all(const Request& request, const Kernel& kernel,
                       [[maybe_unused]] const Tuple& arguments,
                       std::index_sequence<Position...> /*positions*/) {
    std::array<Use, sizeof...(Parameters)> uses{
        Binder<Parameters>::use(argument<Position>(arguments))...};
    ((uses[Position].argument = static_cast<int>(before(Position, argument_counts)) + 1), ...);
    Plan plan = make_plan(request, uses);
    auto call = make_call(
        kernel, at<Position>(Binder<Parameters>::template port<before(Position, push_counts)>(
                    argument<Position>(arguments), uses[Position], plan.shape))...);
    auto targets = std::tuple_cat(Binder<Parameters>::target(argument<Position>(arguments))...);
    auto tiles = std::tuple_cat(Binder<Parameters>::tile()...);
    return Bound<decltype(call), decltype(targets), decltype(tiles)>{
        std::move(plan),
        call,
        std::move(targets),
        tiles,
        uses,
        (Binder<Parameters>::template needs_axes<ArgumentAt<Position, Tuple>> || ...)};
  }
};

template <class Result, class... Parameters>
Signature<Parameters...> signature_of(Result (*)(Parameters...));

template <class Result, class Functor, class... Parameters>
Signature<Parameters...> signature_of(Result (Functor::*)(Parameters...) const);

struct MutatingSignature {
  template <class Kernel, class... Arguments>
  static Unbound bind(const Request& /*request*/, const Kernel& /*kernel*/,
                      Arguments&... /*arguments*/) {
    static_assert(!std::is_class_v<Kernel>, "rill: a kernel's operator() must be const");
    return {};
  }
};

template <class Result, class Functor, class... Parameters>
MutatingSignature signature_of(Result (Functor::*)(Parameters...));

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

inline namespace RILL_MODE {

template <auto Kernel, class... Arguments>
auto bind_named(std::string_view name, Arguments&... arguments) {
  return decltype(signature_of(Kernel))::bind(Request{name, Compiler::has_cuda}, Function<Kernel>{},
                                              arguments...);
}

template <auto Kernel, class... Arguments>
auto bind_function(Arguments&... arguments) {
  return bind_named<Kernel>(function_name<Kernel>(), arguments...);
}

template <class Kernel, class... Arguments>
auto bind_functor(const Kernel& kernel, Arguments&... arguments) {
  return decltype(signature_of(&Kernel::operator()))::bind(
      Request{functor_name<Kernel>(), Compiler::has_cuda}, kernel, arguments...);
}

}  // namespace RILL_MODE
}  // namespace rill::detail
