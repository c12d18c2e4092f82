#pragma once

#include <rill/runtime/compiler.hpp>

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace rill::ifs {

/// Random choices that depend only on a seed and a walker's number.
class Dice {
 public:
  RILL_KERNEL Dice(std::uint64_t seed, std::uint64_t walker)
      : state_(mixed(mixed(seed) + walker)) {}

  /// 31 bits: the top of Knuth's linear congruential generator.
  RILL_KERNEL std::uint32_t roll() {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return state_ >> 33;
  }

  /// The place of the first limit that is above a roll, by a search with no branch on the roll.
  template <class Limits>
  RILL_KERNEL int pick(const Limits& limits) {
    const std::uint32_t rolled = roll();
    int first = 0;
    for (auto count = static_cast<int>(limits.size()); count > 1; count -= count / 2) {
      first += limits[first + count / 2 - 1] <= rolled ? count / 2 : 0;
    }
    return first;
  }

 private:
  /// SplitMix64.
  RILL_KERNEL static std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

/// What `pick` needs, to choose with chances that sum to 1.
inline std::vector<std::uint32_t> limits_of(std::span<const double> chances) {
  std::vector<std::uint32_t> limits;
  double sum = 0;
  for (const double chance : chances) limits.push_back(std::llround((sum += chance) * 0x1p31));
  return limits;
}

}  // namespace rill::ifs
