#pragma once

// Ways to find what belongs together, with results that do not depend on the back end.

#include <rill/runtime/vector.hpp>
#include <rill/streams/stream.hpp>

#include <bit>

namespace rill::subdivision {

/// The number of a vertex, an edge, a face or a part of one.
using Id = std::uint32_t;
constexpr Id none = UINT32_MAX;

/// Enough bits for the numbers below `count`.
inline int bits_for(std::int64_t count) {
  return std::max(1, 64 - std::countl_zero(static_cast<std::uint64_t>(count)));
}

/// 0, 1, 2 and so on.
Stream<Id> counting(std::int64_t count);

/// Sorts keys by their lowest `bits`, and returns where each came from. Ties keep their order.
Stream<Id> sort_keys(Stream<std::uint64_t>& keys, int bits);

/// For each key, the place of the first that equals it.
Stream<Id> first_equal(Stream<std::uint64_t> keys, int bits);

/// The same for pairs of a group's number, which is below `group_count`, and a word.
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
