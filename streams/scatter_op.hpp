#pragma once

// Brook's scatterOp and gatherOp. Their results are those of a serial loop in row-major order.

#include <rill/streams/operators.hpp>
#include <rill/streams/run.hpp>
#include <rill/streams/sort.hpp>

namespace rill {

/// For `gather_op`: leaves the table as it is.
struct Fetch {};

struct Increment {
  template <class T>
  RILL_KERNEL T operator()(const T& value) const {
    return static_cast<T>(value + T(1));
  }
};

namespace detail {

template <class T, class Operator>
struct ScatterStep {
  Operator op;

  /// `value` is what the step takes, or gives.
  RILL_KERNEL void operator()(T& entry, T& value) const { entry = op(entry, value); }

  /// The table's size stands for a place outside it.
  RILL_KERNEL static std::int64_t place(std::int64_t index, std::int64_t size) {
    return index >= 0 && index < size ? index : size;
  }
};

template <class T, class Operator>
struct GatherStep {
  Operator op;

  RILL_KERNEL void operator()(T& entry, T& value) const {
    value = entry;
    entry = op(value);
  }

  RILL_KERNEL static std::int64_t place(std::int64_t index, std::int64_t size) {
    return std::clamp<std::int64_t>(index, 0, size - 1);
  }
};

template <class T, class Integer, class Step>
RILL_KERNEL void step_serially(Step step, Table<Integer> indices, Scatter<T> values,
                               Scatter<T> table) {
  for (std::int64_t at = 0; at < indices.size(); ++at) {
    const std::int64_t place = Step::place(static_cast<std::int64_t>(indices[at]), table.size());
    if (place == table.size()) continue;
    T entry = table.load(place);
    T value = values.load(at);
    step(entry, value);
    table.store(place, entry);
    values.store(at, value);
  }
}

template <class Integer, class Step>
RILL_KERNEL void key_step(Index at, Integer index, std::int64_t size, std::uint64_t& place,
                          std::int64_t& turn) {
  place = Step::place(static_cast<std::int64_t>(index), size);
  turn = at.linear;
}

/// The first step at each place takes all of them, in order.
template <class T, class Step>
RILL_KERNEL void step_at_place(Index first, Step step, Table<std::uint64_t> places,
                               Table<std::int64_t> turns, Scatter<T> values, Scatter<T> table) {
  const std::uint64_t place = places[first.x];
  const auto at_place = static_cast<std::int64_t>(place);
  if (at_place == table.size() || (first.x > 0 && places[first.x - 1] == place)) return;
  T entry = table.load(at_place);
  for (std::int64_t at = first.x; at < places.size() && places[at] == place; ++at) {
    T value = values.load(turns[at]);
    step(entry, value);
    values.store(turns[at], value);
  }
  table.store(at_place, entry);
}

template <class T, class Integer>
RILL_KERNEL void fetch(Integer index, Gather<T> table, T& result) {
  result = table(index);
}

template <class T, class Integer, class Operator>
RILL_KERNEL void scatter_atomically(Integer index, T value, Scatter<T> table) {
  const auto place = static_cast<std::int64_t>(index);
  if (place < 0 || place >= table.size()) return;
  if constexpr (std::is_same_v<Operator, Sum>) table.atomic_add(place, value);
  if constexpr (std::is_same_v<Operator, Min>) table.atomic_min(place, value);
}

inline namespace RILL_MODE {

template <class Indices, class Values>
void require_matching(std::string_view name, const Indices& indices, const Values& values) {
  static_assert(std::is_integral_v<ElementOf<Indices>>, "indices must be integers");
  if (indices.shape() == values.shape()) return;
  throw ArgumentError(std::string(name) + ": the indices have the shape " +
                      shape_text(indices.shape()) + ", and the values " +
                      shape_text(values.shape()));
}

/// A CPU is quickest with the serial loop itself. A GPU sorts the steps by their places.
template <class T, class Integer, class Step>
void take_steps(std::string_view name, const Step& step, const View<const Integer>& indices,
                const View<T>& values, const View<T>& table) {
  if (!Compiler::has_cuda || table.context().backend() == Backend::cpu) {
    const Over once = over(1);
    return launch(
        bind_named<step_serially<T, Integer, Step>>(name, once, step, indices, values, table));
  }
  if constexpr (Compiler::has_cuda) {
    const std::int64_t size = table.size();
    Stream<std::uint64_t> places(indices.shape(), table.context());
    Stream<std::int64_t> turns(indices.shape(), table.context());
    launch(bind_named<key_step<Integer, Step>>(name, indices, size, places, turns));
    rill::sort_by_key(places, turns, 64 - std::countl_zero(static_cast<std::uint64_t>(size) | 1));
    const Over all = over(places.size());
    launch(bind_named<step_at_place<T, Step>>(name, all, step, places, turns, values, table));
  }
}

}  // namespace RILL_MODE
}  // namespace detail

inline namespace RILL_MODE {

/// For each i in turn, `table[indices[i]] = op(table[indices[i]], values[i])`. An index is a place
/// in row-major order, and one outside the table is skipped.
template <detail::Writable Target, StreamLike Indices, Source Values, class Operator = Assign>
void scatter_op(Target&& table, const Indices& indices, const Values& values,
                const Operator& op = {}) {
  using T = ElementOf<Target>;
  using Integer = ElementOf<Indices>;
  detail::require_functor<Operator>();
  detail::require_matching("scatter_op", indices, values);
  if constexpr (std::is_integral_v<T> && sizeof(T) >= 4 &&
                (std::is_same_v<Operator, Sum> || std::is_same_v<Operator, Min>)) {
    // The order cannot change the answer.
    if (table.context().backend() == Backend::cuda) {
      return detail::launch(detail::bind_named<detail::scatter_atomically<T, Integer, Operator>>(
          "scatter_op", indices, values, table));
    }
  }
  Stream<T> operands(values.shape(), table.context());
  if constexpr (StreamLike<Values>) {
    copy_stream(values, operands);
  } else {
    fill(operands, values);
  }
  detail::take_steps<T, Integer>("scatter_op", detail::ScatterStep<T, Operator>{op}, indices,
                                 operands, table);
}

/// For each i in turn, `results[i] = table[indices[i]]`, and that entry then becomes `op(entry)`.
/// An index is a place in row-major order, clamped to the table.
template <detail::Writable Results, StreamLike Indices, StreamLike Target, class Operator = Fetch>
void gather_op(Results&& results, const Indices& indices, Target&& table,
               [[maybe_unused]] const Operator& op = {}) {
  using T = ElementOf<Target>;
  detail::require_functor<Operator>();
  detail::require_matching("gather_op", indices, results);
  if (table.empty() && !indices.empty()) throw ArgumentError("gather_op: the table is empty");
  if constexpr (std::is_same_v<Operator, Fetch>) {
    detail::launch(detail::bind_named<detail::fetch<T, ElementOf<Indices>>>("gather_op", indices,
                                                                            table, results));
  } else {
    detail::take_steps<T, ElementOf<Indices>>("gather_op", detail::GatherStep<T, Operator>{op},
                                              indices, results, table);
  }
}

}  // namespace RILL_MODE
}  // namespace rill
