#pragma once

#include <rill/models/formats/encoder.hpp>
#include <rill/models/formats/scalar.hpp>

#include <charconv>

namespace rill::formats {

/// The most that a number and a blank take, as in "-2.2250738585072014e-308 ".
constexpr std::size_t number_bytes = 25;

/// Puts the fewest digits that read back exactly, then a blank.
template <class T>
char* put_number(char* out, T value) {
  out = std::to_chars(out, out + number_bytes - 1, value).ptr;
  *out = ' ';
  return out + 1;
}

inline char* put_text(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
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
