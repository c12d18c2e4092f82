#pragma once

#include <rill/streams/cpu/launch.hpp>

#include <bit>
#include <climits>

namespace rill::detail {

/// One of the two arrays that a radix sort goes back and forth between. `Value` is void for keys
/// alone.
template <class Key, class Value>
struct Records {
  Key* keys;
  Value* values;
};

}  // namespace rill::detail

namespace rill::detail::on_cpu {

/// An unsigned number that sorts as the key does.
template <class Key>
std::uint64_t radix_of(Key key) {
  constexpr std::uint64_t sign = std::uint64_t{1} << (CHAR_BIT * sizeof(Key) - 1);
  if constexpr (std::is_floating_point_v<Key>) {
    using Bits = std::conditional_t<sizeof(Key) == 4, std::uint32_t, std::uint64_t>;
    const std::uint64_t bits = std::bit_cast<Bits>(key == 0 ? Key{0} : key);
    return (bits & sign) != 0 ? ~bits : bits | sign;
  } else {
    return static_cast<std::make_unsigned_t<Key>>(key) ^ (std::is_signed_v<Key> ? sign : 0);
  }
}

/// A stable counting sort by `width` bits of the key.
template <class Key, class Value>
void sort_by_digit(const Chunks& chunks, Records<Key, Value> from, Records<Key, Value> to,
                   int shift, int width) {
  const std::int64_t digits = std::int64_t{1} << width;
  const auto digit = [=](Key key) { return (radix_of(key) >> shift) & (digits - 1); };
  std::vector<std::int64_t> places(chunks.count() * digits);
  chunks.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
    std::int64_t* counts = &places[chunk * digits];
    for (std::int64_t at = begin; at < end; ++at) ++counts[digit(from.keys[at])];
  });

  std::int64_t sum = 0;
  for (std::int64_t value = 0; value < digits; ++value) {
    for (std::int64_t chunk = 0; chunk < chunks.count(); ++chunk) {
      sum += std::exchange(places[chunk * digits + value], sum);
    }
  }

  chunks.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
    std::int64_t* next = &places[chunk * digits];
    for (std::int64_t at = begin; at < end; ++at) {
      const Key key = from.keys[at];
      const std::int64_t place = next[digit(key)]++;
      to.keys[place] = key;
      if constexpr (!std::is_void_v<Value>) to.values[place] = from.values[at];
    }
  });
}

/// Leaves the sorted records in `current`, which it may exchange with `spare`.
template <class Key, class Value>
void radix_sort(Tag /*backend*/, const Plan& plan, Records<Key, Value>& current,
                Records<Key, Value>& spare, int bits) {
  constexpr int widest_digit = 11;  // whose counts still fit the first-level cache
  constexpr std::int64_t shortest_chunk = 32768;
  const std::int64_t size = plan.shape.size();
  const Chunks chunks{size, std::max(shortest_chunk, size / (std::int64_t{4} * thread_count()))};
  for (int shift = 0, passes = (bits + widest_digit - 1) / widest_digit; passes > 0; --passes) {
    const int width = (bits - shift) / passes;
    sort_by_digit(chunks, current, spare, shift, width);
    std::swap(current, spare);
    shift += width;
  }
}

}  // namespace rill::detail::on_cpu
