#pragma once

#include <rill/models/formats/encoder.hpp>
#include <rill/models/formats/scalar.hpp>

#include <charconv>

namespace rill::formats {

/// The most that a number and a blank take, as in "-2.2250738585072014e-308 ".
constexpr std::size_t number_bytes = 25;

/// Puts a number under 10^8 by splitting all its halves, quarters and
/// eighths at once. It always writes eight bytes.
inline char* put_short_number(char* out, std::uint64_t value) {
  if (value < 10) return std::fill_n(out, 1, static_cast<char>('0' + value));
  std::uint64_t high = value / 10'000;
  value = high | (value - high * 10'000) << 32;
  high = (value * 10'486 >> 20) & 0x7f0000007f;
  value = high | (value - high * 100) << 16;
  high = (value * 103 >> 10) & 0x000f000f000f000f;
  value = high | (value - high * 10) << 8;
  const int zeros = std::countr_zero(value | std::uint64_t{1} << 56) / 8;
  value = (value | 0x3030303030303030) >> 8 * zeros;
  copy_in_order<std::endian::little, 8>(out, &value);
  return out + 8 - zeros;
}

/// Puts the fewest digits that read back exactly, then a blank.
template <class T>
char* put_number(char* out, T value) {
  if (std::is_integral_v<T> && static_cast<std::uint64_t>(value) < 100'000'000) {
    out = put_short_number(out, static_cast<std::uint64_t>(value));
  } else {
    out = std::to_chars(out, out + number_bytes - 1, value).ptr;
  }
  *out = ' ';
  return out + 1;
}

inline char* put_text(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

/// "3 a b c ", as PLY and OFF have it, within two `number_bytes`.
inline char* put_counted_corners(char* out, Triangle triangle) {
  return put_number(put_number(put_number(put_text(out, "3 "), triangle.x), triangle.y),
                    triangle.z);
}

/// Makes the last blank a line end.
inline char* end_line(char* out) {
  out[-1] = '\n';
  return out;
}

/// From `put(out, record)`, which returns the end of what it put.
template <class Put>
Records each_record(std::size_t most_bytes, Put put) {
  return {most_bytes, [put = std::move(put)](char* out, std::int64_t begin, std::int64_t end) {
            for (std::int64_t record = begin; record < end; ++record) out = put(out, record);
            return out;
          }};
}

/// Some numbers of one type in each record.
struct Column {
  const void* start;
  std::size_t stride;  ///< in bytes; 0 gives every record the same
  Scalar type;
  std::size_t width = 1;

  std::size_t bytes() const { return width * size_of(type); }

  /// Each with a blank after it.
  char* put_numbers(char* out, std::int64_t record) const;
};

Column position_column(const Mesh& mesh);
Column normal_column(const Mesh& mesh);
Column attribute_column(const Attribute& attribute);

/// A line for each record.
Records text_records(std::vector<Column> columns);
Records binary_records(std::vector<Column> columns, std::endian order);

}  // namespace rill::formats
