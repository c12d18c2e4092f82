// Random shapes, domains and resizings, against plain loops.

#include "kernels.hpp"
#include "support/backends.hpp"
#include "support/seeds.hpp"

#include <rill/streams/reduce.hpp>
#include <rill/streams/scan.hpp>
#include <rill/streams/scatter_op.hpp>
#include <rill/streams/sort.hpp>

#include <numeric>

namespace rill::test {
namespace {

using Word = std::uint64_t;

/// Extents or coordinates, slowest first.
using Axes = std::array<std::int64_t, 4>;

Shape as_shape(const Axes& size) { return {size[0], size[1], size[2], size[3]}; }
Corner as_corner(const Axes& at) { return {at[0], at[1], at[2], at[3]}; }

template <class Formula>
Axes each_axis(const Formula& formula) {
  return {formula(0), formula(1), formula(2), formula(3)};
}

/// Calls `body(at, linear)` in row-major order.
template <class Body>
void each_place(const Axes& size, const Body& body) {
  std::int64_t linear = 0;
  for (std::int64_t w = 0; w < size[0]; ++w) {
    for (std::int64_t z = 0; z < size[1]; ++z) {
      for (std::int64_t y = 0; y < size[2]; ++y) {
        for (std::int64_t x = 0; x < size[3]; ++x) body(Axes{w, z, y, x}, linear++);
      }
    }
  }
}

/// Of any rank, with any axis the longest. A few are empty, and a few take several threads.
Axes random_size(Random& random) {
  Axes size{1, 1, 1, 1};
  double room = std::exp2(random.one_in(8) ? random.real(14, 17) : random.real(0, 12));
  for (int turns = random.between(1, 5); turns > 0; --turns) {
    const double factor = std::floor(std::pow(room, turns == 1 ? 1 : random.real(0, 1)));
    size[random.one_in(4) ? 3 : random.below(4)] *= static_cast<std::int64_t>(factor);
    room /= factor;
  }
  if (random.one_in(30)) size[random.below(4)] = 0;
  return size;
}

std::int64_t random_divisor(Random& random, std::int64_t extent) {
  if (extent == 0) return 1;
  std::int64_t divisor = random.one_in(3) ? extent : 1 + random.below(extent);
  while (extent % divisor != 0) --divisor;
  return divisor;
}

/// A size that an input may have for a kernel that runs over `size`.
Axes at_whole_ratios(Random& random, const Axes& size) {
  if (random.one_in(4)) return size;
  const unsigned thinned = random.below(8);
  return each_axis([&](unsigned axis) {
    return axis == thinned ? size[axis] * random.between(2, 3) : random_divisor(random, size[axis]);
  });
}

/// A domain of a stream of random values, with or without margins, and a copy of both on the host.
template <class T = Word>
class Mirrored {
 public:
  Mirrored(Random& random, const Axes& size) : size_(size), whole_(size) {
    const bool has_margins = !random.one_in(3);
    for (int axis = 0; axis < 4; ++axis) {
      if (!has_margins || !random.one_in(size[axis] == 1 ? 6 : 2)) continue;
      low_[axis] = random.between(0, axis == 3 ? 3 : 1);
      whole_[axis] += low_[axis] + random.between(0, 1);
    }
    stream_ = Stream<T>(as_shape(whole_));
    host_.resize(stream_.size());
    for (T& value : host_) value = static_cast<T>(random.bits());
    streamRead(stream_, host_);
  }

  const Axes& size() const { return size_; }

  View<T> view() {
    const Axes high = each_axis([&](int axis) { return low_[axis] + size_[axis]; });
    return stream_.domain(as_corner(low_), as_corner(high));
  }

  T& operator[](const Axes& at) {
    std::int64_t linear = 0;
    for (int axis = 0; axis < 4; ++axis) linear = linear * whole_[axis] + low_[axis] + at[axis];
    return host_.at(linear);
  }

  /// The element that an invocation reads in a kernel that runs over `over`.
  T& resized_at(const Axes& at, const Axes& over) {
    return (*this)[each_axis([&](int axis) { return at[axis] * size_[axis] / over[axis]; })];
  }

  std::vector<T> values() {
    std::vector<T> result;
    each_place(size_, [&](const Axes& at, auto /*linear*/) { result.push_back((*this)[at]); });
    return result;
  }

  void expect(const std::vector<T>& values) {
    each_place(size_, [&](const Axes& at, auto linear) { (*this)[at] = values.at(linear); });
  }

  /// Whether the whole stream, with its margins, equals the copy.
  bool agrees() const { return to_vector(stream_) == host_; }

 private:
  Axes size_, whole_, low_{};
  Stream<T> stream_;
  std::vector<T> host_;
};

RILL_KERNEL Word place_code(const Axes& at, std::int64_t linear) {
  return (((linear * 1009 + at[0]) * 1013 + at[1]) * 1019 + at[2]) * 1021 + at[3];
}

RILL_KERNEL void blend(Index at, Word first, Word second, Word& result) {
  result = 3 * result + 5 * first + 7 * second + place_code({at.w, at.z, at.y, at.x}, at.linear);
}

RILL_KERNEL void fetch_shifted(Index at, Axes shift, Gather<Word> from, Word& result) {
  result = from(at.w + shift[0], at.z + shift[1], at.y + shift[2], at.x + shift[3]);
}

RILL_KERNEL void store_backwards(Index at, Table<Word> from, Scatter<Word> to) {
  to.store(from.size() - 1 - at.linear, from[at.linear]);
}

template <class Out>
RILL_KERNEL void push_few(Word count, Word value, Out out) {
  for (Word turn = 0; turn < count % 4; ++turn) out.push(value + turn);
}

void check_resizing(Random& random, const Axes& size) {
  Mirrored result(random, size);
  Mirrored first(random, at_whole_ratios(random, size));
  Axes any_size = random_size(random);
  std::ranges::replace(any_size, 0, 1);
  const bool is_whole = random.one_in(2);
  Mirrored second(random, is_whole ? at_whole_ratios(random, size) : any_size);
  if (is_whole) {
    run<blend>(first.view(), second.view(), result.view());
  } else {
    run<blend>(first.view(), resized(second.view()), result.view());
  }
  each_place(size, [&](const Axes& at, std::int64_t linear) {
    result[at] = 3 * result[at] + 5 * first.resized_at(at, size) + 7 * second.resized_at(at, size) +
                 place_code(at, linear);
  });
  CHECK(result.agrees());
}

BACKEND_TEST("random shapes: a kernel reads resized inputs, and writes only its domain") {
  for_each_seed(200, [](Random& random) { check_resizing(random, random_size(random)); });
}

BACKEND_TEST("random shapes: so it does over a million elements in rows") {
  for_each_seed(12, [](Random& random) {
    const auto columns = static_cast<std::int64_t>(std::exp2(random.real(0, 19)));
    check_resizing(random, {1, 1, (1 << 20) / columns + random.between(1, 3), columns});
  });
}

BACKEND_TEST("random shapes: a Gather clamps to its domain") {
  for_each_seed(100, [](Random& random) {
    Axes size = random_size(random);
    std::ranges::replace(size, 0, 1);
    Mirrored from(random, size);
    Mirrored result(random, random.one_in(2) ? size : random_size(random));
    const Axes shift = each_axis([&](int /*axis*/) { return random.between(-2, 2); });
    run<fetch_shifted>(shift, from.view(), result.view());
    each_place(result.size(), [&](const Axes& at, auto /*linear*/) {
      result[at] = from[each_axis([&](int axis) {
        return std::clamp<std::int64_t>(at[axis] + shift[axis], 0, size[axis] - 1);
      })];
    });
    CHECK(result.agrees());
  });
}

BACKEND_TEST("random shapes: copies, Tables and Scatters go in row-major order") {
  for_each_seed(100, [](Random& random) {
    Axes size = random_size(random);
    Mirrored from(random, size);
    Mirrored copy(random, size);
    std::vector values = from.values();
    CHECK((to_vector(from.view()) == values));
    copy_stream(from.view(), copy.view());
    copy.expect(values);
    CHECK(copy.agrees());

    std::ranges::reverse(values);
    streamRead(copy.view(), values);
    copy.expect(values);
    CHECK(copy.agrees());

    random.shuffle(size);
    Mirrored turned(random, size);
    run<store_backwards>(over(as_shape(size)), from.view(), turned.view());
    turned.expect(values);
    CHECK(turned.agrees());
  });
}

BACKEND_TEST("random shapes: pushes keep their order") {
  for_each_seed(100, [](Random& random) {
    const Axes size = random_size(random);
    Mirrored counts(random, at_whole_ratios(random, size));
    Mirrored values(random, at_whole_ratios(random, size));
    std::vector<Word> once;
    each_place(size, [&](const Axes& at, auto /*linear*/) {
      for (Word turn = 0; turn < counts.resized_at(at, size) % 4; ++turn) {
        once.push_back(values.resized_at(at, size) + turn);
      }
    });
    Stream<Word> pushed(random.below(100));
    run<push_few<Push<Word>>>(over(as_shape(size)), counts.view(), values.view(), pushed);
    CHECK((to_vector(pushed) == once));

    std::vector twice = once;
    twice.insert(twice.end(), once.begin(), once.end());
    run<push_few<Push<Word, 3>>>(over(as_shape(size)), counts.view(), values.view(),
                                 append(pushed));
    CHECK((to_vector(pushed) == twice));
  });
}

BACKEND_TEST("random shapes: reductions and scans keep their order") {
  for_each_seed(150, [](Random& random) {
    const Axes size = random_size(random);
    Mirrored maps(random, size);
    const std::vector values = maps.values();
    const Word start = random.bits();
    CHECK(reduce(maps.view(), Compose{}, start) ==
          std::accumulate(values.begin(), values.end(), start, Compose{}));

    if (!values.empty()) {
      Mirrored grid(random,
                    each_axis([&](int axis) { return random_divisor(random, size[axis]); }));
      reduce(maps.view(), Compose{}, grid.view());
      each_place(size, [&](const Axes& at, auto /*linear*/) {
        const Axes in_block =
            each_axis([&](int axis) { return at[axis] % (size[axis] / grid.size()[axis]); });
        Word& folded = grid.resized_at(at, size);
        folded = in_block == Axes{} ? maps[at] : Compose{}(folded, maps[at]);
      });
      CHECK(grid.agrees());
    }

    std::vector<Word> expected(values.size());
    Mirrored scanned(random, size);
    inclusive_scan(maps.view(), scanned.view(), Compose{});
    std::partial_sum(values.begin(), values.end(), expected.begin(), Compose{});
    scanned.expect(expected);
    CHECK(scanned.agrees());

    exclusive_scan(maps.view(), maps.view(), Compose{}, start);
    std::exclusive_scan(values.begin(), values.end(), expected.begin(), start, Compose{});
    maps.expect(expected);
    CHECK(maps.agrees());
  });
}

BACKEND_TEST("random shapes: a sort is stable in the bits that count") {
  for_each_seed(60, [](Random& random) {
    const Axes size = random_size(random);
    Mirrored<std::uint32_t> keys(random, size);
    Mirrored<int> values(random, size);
    const int bits = random.between(1, 32);
    sort_by_key(keys.view(), values.view(), bits);

    const std::vector old_keys = keys.values();
    const std::vector old_values = values.values();
    std::vector<Word> order(old_keys.size());
    for (Word at = 0; at < order.size(); ++at) order[at] = Word{old_keys[at]} << (64 - bits) | at;
    std::ranges::sort(order);
    each_place(size, [&](const Axes& at, std::int64_t linear) {
      const auto source = static_cast<std::uint32_t>(order[linear]);
      keys[at] = old_keys[source];
      values[at] = old_values[source];
    });
    CHECK(keys.agrees());
    CHECK(values.agrees());
  });
}

BACKEND_TEST("random shapes: scatter_op and gather_op act as serial loops") {
  for_each_seed(60, [](Random& random) {
    const Axes size = random_size(random);
    Mirrored<int> table(random, {1, 1, random.between(1, 9), random.between(1, 300)});
    Mirrored<int> indices(random, size);
    Mirrored<int> values(random, size);
    std::vector entries = table.values();
    const int last = static_cast<int>(entries.size()) - 1;
    std::vector places = indices.values();
    for (int& place : places) place = random.between(-2, last + 2);
    streamRead(indices.view(), places);

    scatter_op(table.view(), indices.view(), values.view(), Assign{});
    each_place(size, [&](const Axes& at, std::int64_t linear) {
      if (places[linear] >= 0 && places[linear] <= last) entries[places[linear]] = values[at];
    });
    gather_op(values.view(), indices.view(), table.view(), Increment{});
    each_place(size, [&](const Axes& at, std::int64_t linear) {
      values[at] = entries[std::clamp(places[linear], 0, last)]++;
    });
    table.expect(entries);
    CHECK(table.agrees());
    CHECK(values.agrees());
  });
}

BACKEND_TEST("random shapes: two boxes of a stream are refused only if they meet and differ") {
  for_each_seed(600, [](Random& random) {
    const Axes size = each_axis([&](int /*axis*/) { return random.between(1, 3); });
    const Axes slack = each_axis([&](int /*axis*/) { return random.between(0, 3); });
    Mirrored whole(random, each_axis([&](int axis) { return size[axis] + slack[axis]; }));
    const Axes from = each_axis([&](int axis) { return random.below(slack[axis] + 1); });
    const Axes to = each_axis([&](int axis) { return random.below(slack[axis] + 1); });
    const auto plus = [](const Axes& a, const Axes& b) {
      return each_axis([&](int axis) { return a[axis] + b[axis]; });
    };
    const auto box = [&](const Axes& low) {
      return whole.view().domain(as_corner(low), as_corner(plus(low, size)));
    };
    bool clashes = from != to;
    for (int axis = 0; axis < 4; ++axis) clashes &= std::abs(from[axis] - to[axis]) < size[axis];

    if (clashes) {
      CHECK_THROWS_WITH(fill(box(to), box(from)), doctest::Contains("overlaps"));
    } else {
      fill(box(to), box(from));
      each_place(size, [&](const Axes& at, auto /*linear*/) {
        whole[plus(to, at)] = whole[plus(from, at)];
      });
    }
    CHECK(whole.agrees());
  });
}

}  // namespace
}  // namespace rill::test
