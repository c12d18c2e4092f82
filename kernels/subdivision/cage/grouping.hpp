#pragma once

// Ways to find what belongs together, with results that do not depend on the back end.

#include <rill/runtime/vector.hpp>
#include <rill/streams/stream.hpp>

namespace rill::subdivision {

/// The number of a vertex, an edge, a face or a part of one.
using Id = std::uint32_t;
constexpr Id none = UINT32_MAX;

struct alignas(8) Key {
  Id group;
  std::uint32_t word;

  RILL_KERNEL friend bool operator==(Key a, Key b) {
    return a.group == b.group && a.word == b.word;
  }
};

/// 0, 1, 2 and so on.
Stream<Id> counting(std::int64_t count);

/// Sorts keys that are below `count`, and returns where each came from. Ties keep their order.
Stream<Id> sort_keys(Stream<Id>& keys, std::int64_t count);

/// For each key, the place of the first that equals it. Their groups are below `group_count`.
Stream<Id> first_equal(const Stream<Key>& keys, std::int64_t group_count);

/// The same for keys that come in their two parts.
Stream<Id> split_groups(const View<const Id>& groups, std::int64_t group_count,
                        const View<const std::uint32_t>& words);

/// For each number below `count`, the first place that holds it, or `none`.
Stream<Id> first_places(const View<const Id>& numbers, std::int64_t count);

/// For each of `count` items, the lowest that a chain of links leads to.
Stream<Id> connected_components(std::int64_t count, const Stream<glm::uvec2>& links);

/// How many items of such a result are not the first of their group.
std::int64_t count_repeats(const Stream<Id>& firsts);

/// Replaces each of the triples' numbers n by `numbers[n]`.
void renumber(Stream<glm::uvec3>& triples, const Stream<Id>& numbers);

}  // namespace rill::subdivision
