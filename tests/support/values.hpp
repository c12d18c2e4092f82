#pragma once

#include <array>
#include <random>
#include <vector>

namespace rill::test {

/// Empty, single, and either side of the block and chunk lengths of both back ends.
inline constexpr std::array sweep_sizes{0,    1,     2,     31,    33,     255,
                                        256,  257,   1023,  1025,  2048,   2049,
                                        4097, 16384, 16385, 32769, 70'001, 1'100'003};

/// Whole numbers from 0 up to `bound`, the same at every call.
template <class T>
std::vector<T> random_values(int count, std::uint64_t bound) {
  std::mt19937_64 random(bound + count);
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(random() % bound);
  return values;
}

}  // namespace rill::test
