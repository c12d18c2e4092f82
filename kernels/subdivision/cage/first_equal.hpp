#pragma once

// Finds equal keys with a hash table of their places. Which cell a key gets depends on timing, but
// the lowest place that has it does not.

#include <rill/kernels/subdivision/cage/grouping.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {

/// A key's first try is among the cells of its group, so keys that come in order share cache lines.
struct Buckets {
  std::int64_t cells;
  double per_group;

  RILL_KERNEL std::int64_t cell(Key key, std::uint64_t attempt) const {
    std::uint64_t hash = (std::uint64_t{key.group} << 32 | key.word) + attempt * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
    const double share = static_cast<Id>(hash >> 32) * 0x1p-32;
    constexpr int tries_nearby = 3;
    return static_cast<std::int64_t>(attempt < tries_nearby ? (key.group + share) * per_group
                                                            : share * static_cast<double>(cells));
  }
};

template <class Keys>
RILL_KERNEL void enter_key(Index at, const Keys& keys, Buckets buckets, Scatter<Id> table,
                           Id& cell) {
  const auto place = static_cast<Id>(at.x);
  const Key key = keys[place];
  for (std::uint64_t attempt = 0;; ++attempt) {
    cell = static_cast<Id>(buckets.cell(key, attempt));
    Id held = table.atomic_load(cell);
    if (held == none) held = table.atomic_replace(cell, none, place);
    if (held == none) return;
    if (keys[held] != key) continue;
    if (place < held) table.atomic_min(cell, place);
    return;
  }
}

RILL_KERNEL void look_up_cell(Table<Id> table, Id& cell) { cell = table[cell]; }

/// For each of `keys[0]` to `keys[count - 1]`, the place of the first that equals it.
template <class Keys>
Stream<Id> first_equal(const Keys& keys, std::int64_t count, std::int64_t group_count) {
  const std::int64_t cells = std::min<std::int64_t>(count + count / 2 + 1, none - 1);
  // Rounding may take a key one cell further.
  Stream<Id> table(cells + 1);
  fill(table, none);
  const double per_group =
      static_cast<double>(cells) / static_cast<double>(std::max<std::int64_t>(group_count, 1));
  Stream<Id> firsts(count);
  run<enter_key<Keys>>(keys, Buckets{cells, per_group}, table, firsts);
  run<look_up_cell>(table, firsts);
  return firsts;
}

}  // namespace rill::subdivision
