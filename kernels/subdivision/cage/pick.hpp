#pragma once

// Moves values about without looking at them, so one kernel serves all types of a size.

#include <rill/kernels/subdivision/cage/grouping.hpp>

namespace rill::subdivision {

/// The same memory as elements of another type, which it must be aligned for.
template <class T, StreamLike S>
View<T> viewed_as(S&& stream) {
  detail::require_dense("subdivision", stream);
  const Shape shape = stream.size() * std::int64_t{sizeof(ElementOf<S>)} / std::int64_t{sizeof(T)};
  return {stream.context(), reinterpret_cast<T*>(stream.data()), shape, Strides::dense(shape),
          stream.owner()};
}

template <std::size_t Size>
struct alignas(std::min<std::size_t>(Size, 4)) Bytes {
  std::array<std::byte, Size> bytes;
};

template <std::size_t Size>
void pick_bytes(const View<const Bytes<Size>>& table, const View<const Id>& places,
                const View<Bytes<Size>>& values);

/// Sets `values[i]` to `table[places[i]]`.
template <StreamLike S>
void pick(const S& table, const View<const Id>& places, const View<ElementOf<S>>& values) {
  using Value = Bytes<sizeof(ElementOf<S>)>;
  pick_bytes(viewed_as<const Value>(table), places, viewed_as<Value>(values));
}

template <StreamLike S>
Stream<ElementOf<S>> picked(const S& table, const View<const Id>& places) {
  Stream<ElementOf<S>> values(places.size());
  pick(table, places, values);
  return values;
}

}  // namespace rill::subdivision
