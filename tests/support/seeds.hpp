#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <iterator>
#include <random>
#include <utility>

namespace rill::test {

/// Choices that follow from a seed alone, which the standard's distributions do not promise. For
/// them to be the same under every compiler, draw once in a statement, or within braces.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  unsigned below(std::size_t bound) { return static_cast<unsigned>(bits() % bound); }
  /// Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  bool one_in(int count) { return below(count) == 0; }

  double real(double low, double high) {
    return low + (high - low) * 0x1p-53 * static_cast<double>(bits() >> 11);
  }

  template <class Range>
  auto pick(const Range& range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }

  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t left = range.size(); left > 1; --left) {
      std::swap(range[left - 1], range[below(left)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

/// The first and the last seed to try: those in RILL_TEST_SEEDS, as in 17 or 1-5000, or else 1 and
/// `count`, of which a sanitized build takes a part.
std::pair<int, int> seed_range(int count);

/// Calls `property(random)` for each seed, which a failure shows.
template <class Property>
void for_each_seed(int count, const Property& property) {
  const auto [first, last] = seed_range(count);
  for (int seed = first; seed <= last; ++seed) {
    INFO("RILL_TEST_SEEDS=", seed);
    Random random(seed);
    property(random);
  }
}

}  // namespace rill::test
