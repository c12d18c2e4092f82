#include <rill/kernels/subdivision/cage/first_equal.hpp>
#include <rill/streams/reduce.hpp>
#include <rill/streams/sort.hpp>

#include <bit>

namespace rill::subdivision {
namespace {

RILL_KERNEL void number(Index at, Id& place) { place = static_cast<Id>(at.x); }

struct StoredKeys {
  Table<Key> keys;

  RILL_KERNEL Key operator[](Id place) const { return keys[place]; }
};

RILL_KERNEL void make_key(Id group, std::uint32_t word, Key& key) { key = {group, word}; }

RILL_KERNEL void note_place(Index at, Id number, Scatter<Id> places) {
  places.atomic_min(number, static_cast<Id>(at.x));
}

// A parent is always lower than its child, so halving the path on the way only ever lowers one.
RILL_KERNEL Id root_of(Id item, const Scatter<Id>& parents) {
  Id parent = parents.atomic_load(item);
  while (parent != item) {
    const Id grandparent = parents.atomic_load(parent);
    if (grandparent != parent) parents.atomic_min(item, grandparent);
    item = parent;
    parent = grandparent;
  }
  return item;
}

// If another invocation has given the higher root a parent meanwhile, that one is joined instead.
RILL_KERNEL void unite(glm::uvec2 link, Scatter<Id> parents) {
  while (link.x != link.y) {
    const Id a = root_of(link.x, parents);
    const Id b = root_of(link.y, parents);
    const Id before = parents.atomic_min(std::max(a, b), std::min(a, b));
    if (before == std::max(a, b)) return;
    link = {before, std::min(a, b)};
  }
}

RILL_KERNEL void find_root(Index item, Scatter<Id> parents, Id& root) {
  root = root_of(static_cast<Id>(item.x), parents);
}

RILL_KERNEL std::int64_t is_repeat(Index item, Id first) { return first == item.x ? 0 : 1; }

RILL_KERNEL void renumber_triple(Table<Id> numbers, glm::uvec3& triple) {
  triple = {numbers[triple.x], numbers[triple.y], numbers[triple.z]};
}

}  // namespace

Stream<Id> counting(std::int64_t count) {
  Stream<Id> numbers(count);
  run<number>(numbers);
  return numbers;
}

Stream<Id> sort_keys(Stream<Id>& keys, std::int64_t count) {
  Stream<Id> origins = counting(keys.size());
  sort_by_key(keys, origins, 32 - std::countl_zero(static_cast<Id>(count - 1) | 1));
  return origins;
}

Stream<Id> first_equal(const Stream<Key>& keys, std::int64_t group_count) {
  return first_equal(StoredKeys{keys}, keys.size(), group_count);
}

Stream<Id> split_groups(const View<const Id>& groups, std::int64_t group_count,
                        const View<const std::uint32_t>& words) {
  Stream<Key> keys(groups.size());
  run<make_key>(groups, words, keys);
  return first_equal(keys, group_count);
}

Stream<Id> first_places(const View<const Id>& numbers, std::int64_t count) {
  Stream<Id> places(count);
  fill(places, none);
  run<note_place>(numbers, places);
  return places;
}

Stream<Id> connected_components(std::int64_t count, const Stream<glm::uvec2>& links) {
  Stream<Id> parents = counting(count);
  run<unite>(links, parents);
  Stream<Id> roots(count);
  run<find_root>(parents, roots);
  return roots;
}

std::int64_t count_repeats(const Stream<Id>& firsts) {
  return transform_reduce<is_repeat>(Sum{}, std::int64_t{0}, firsts);
}

void renumber(Stream<glm::uvec3>& triples, const Stream<Id>& numbers) {
  run<renumber_triple>(numbers, triples);
}

}  // namespace rill::subdivision
