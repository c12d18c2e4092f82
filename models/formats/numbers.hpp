#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <utility>

// Most of the time for a text file goes on its numbers. These take the common, short ones faster
// than std::from_chars, with the same result, and leave it the others.

namespace rill::formats {

/// Appends the digits at `at` to `value`, which may wrap, and returns their end.
[[gnu::always_inline]] inline const char* append_digits(const char* at, const char* end,
                                                        std::uint64_t& value) {
  // Up to eight at once, with no branch on how many: pairs are summed, then fours, then all.
  if (std::endian::native == std::endian::little && end - at >= 8) {
    static constexpr std::array<std::uint32_t, 9> scales{
        1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
    constexpr std::uint64_t ones = 0x0101010101010101;
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, at, 8);
    bytes ^= '0' * ones;
    const int count = std::countr_zero(((bytes + 0x76 * ones) | bytes) & 0x80 * ones) / 8;
    if (count == 0) return at;
    bytes <<= 64 - 8 * count;
    bytes = (bytes * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
    bytes = (bytes * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
    value = value * scales[count] + (bytes * (10'000ULL << 32 | 1) >> 32);
    at += count;
    if (count < 8) return at;
  }
  for (; at != end; ++at) {
    const unsigned digit = static_cast<unsigned char>(*at) - unsigned{'0'};
    if (digit > 9) break;
    value = 10 * value + digit;
  }
  return at;
}

/// Returns the end of the number at `start`, or null if there is none that T can hold.
template <class T>
const char* parse_any_number(const char* start, const char* end, T& value) {
  const auto [stop, error] = std::from_chars(start, end, value);
  return error == std::errc() ? stop : nullptr;
}

template <std::integral T>
[[gnu::always_inline]] inline const char* parse_number(const char* start, const char* end,
                                                       T& value) {
  std::uint64_t digits = 0;
  const char* stop = append_digits(start, end, digits);
  if (stop == start || stop - start > 19 || !std::in_range<T>(digits))
    return parse_any_number(start, end, value);
  value = static_cast<T>(digits);
  return stop;
}

/// Up to 15 digits and powers of ten to 22 are exact in a double, so one operation on them rounds
/// correctly (Clinger's fast path).
template <std::floating_point T>
[[gnu::always_inline]] inline const char* parse_number(const char* start, const char* end,
                                                       T& value) {
  static constexpr std::array powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  const bool is_negative = start != end && *start == '-';
  const char* const first = start + (is_negative ? 1 : 0);
  std::uint64_t digits = 0;
  const char* at = append_digits(first, end, digits);
  std::int64_t length = at - first;
  std::int64_t exponent = 0;
  if (at != end && *at == '.') {
    const char* const fraction = at + 1;
    at = append_digits(fraction, end, digits);
    exponent = fraction - at;
    length -= exponent;
  }
  if (at != end && (*at == 'e' || *at == 'E')) {
    if (end - at < 3 || (at[1] != '+' && at[1] != '-')) return parse_any_number(start, end, value);
    std::uint64_t written = 0;
    const char* const stop = append_digits(at + 2, end, written);
    if (stop == at + 2 || stop > at + 5) return parse_any_number(start, end, value);
    exponent += (at[1] == '-' ? -1 : 1) * static_cast<std::int64_t>(written);
    at = stop;
  }
  if (length == 0 || length > 15 || exponent < -22 || exponent > 22)
    return parse_any_number(start, end, value);

  const auto whole = static_cast<double>(static_cast<std::int64_t>(digits));
  const double size = exponent <= 0 ? whole / powers[-exponent] : whole * powers[exponent];
  // Rounding a second time goes wrong only from halfway between two floats.
  const bool is_halfway = (std::bit_cast<std::uint64_t>(size) & 0x1fffffff) == 0x10000000;
  if (sizeof(T) < sizeof(double) && is_halfway) return parse_any_number(start, end, value);
  value = static_cast<T>(is_negative ? -size : size);
  return at;
}

}  // namespace rill::formats
