#pragma once

#include <rill/streams/cpu/sort.hpp>
#include <rill/streams/run.hpp>

#ifdef __CUDACC__
#include <rill/streams/cuda/sort.hpp>
#endif

namespace rill {

namespace detail::inline RILL_MODE {

template <class Key, class Value>
void sort_records(std::string_view name, const Region& key_region, const Region& value_region,
                  int bits) {
  static_assert(std::is_arithmetic_v<Key> && sizeof(Key) <= 8, "a sort's keys must be numbers");
  constexpr int key_bits = CHAR_BIT * sizeof(Key);
  if (bits < 1 || bits > key_bits || (bits < key_bits && !std::is_unsigned_v<Key>)) {
    throw ArgumentError("sort: cannot sort these keys by " + std::to_string(bits) + " bits");
  }
  std::array uses{
      Use{Role::output, key_region, true, false, 1},
      Use{std::is_void_v<Value> ? Role::none : Role::output, value_region, true, false, 2}};
  const Plan plan = make_plan({name, Compiler::has_cuda}, uses);
  const std::int64_t size = plan.shape.size();
  if (size < 2) return;
  const Records<Key, Value> records{reinterpret_cast<Key*>(uses[0].region.data),
                                    reinterpret_cast<Value*>(uses[1].region.data)};

  std::size_t value_bytes = 0;
  if constexpr (!std::is_void_v<Value>) value_bytes = bytes_of<Value>(size);
  const Buffer keys(plan.context, bytes_of<Key>(size));
  const Buffer values(plan.context, value_bytes);
  Records<Key, Value> current = records;
  Records<Key, Value> spare{keys.as<Key>(), values.as<Value>()};
  on_backend(plan, [&](auto backend) {
    radix_sort(backend, plan, current, spare, bits);
    if (current.keys == records.keys) return;
    plan.context.device().copy(records.keys, current.keys, keys.bytes());
    plan.context.device().copy(records.values, current.values, values.bytes());
  });
}

}  // namespace detail::inline RILL_MODE

inline namespace RILL_MODE {

/// Sorts numbers in place, rising in row-major order. Unsigned keys sort faster if only their
/// lowest `bits` are to count. Zeros of either sign are equal, and a NaN goes to the end of its
/// sign.
template <detail::Writable Keys>
void sort(Keys&& keys, int bits = CHAR_BIT * sizeof(ElementOf<Keys>)) {
  detail::sort_records<ElementOf<Keys>, void>("sort", detail::region_of(keys), {}, bits);
}

/// The same, moving each value with its key. Equal keys keep their order.
template <detail::Writable Keys, detail::Writable Values>
void sort_by_key(Keys&& keys, Values&& values, int bits = CHAR_BIT * sizeof(ElementOf<Keys>)) {
  detail::sort_records<ElementOf<Keys>, ElementOf<Values>>("sort_by_key", detail::region_of(keys),
                                                           detail::region_of(values), bits);
}

}  // namespace RILL_MODE
}  // namespace rill
