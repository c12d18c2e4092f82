#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace rill::formats {

/// Something wrong or odd at a byte of the file. It is thrown, or kept as a note; only a Reading
/// turns the offset into a line number, which takes a pass over the file.
struct Problem {
  std::size_t offset;
  std::string cause;
};

/// Thrown by code that does not know which record it is reading. "face 7" goes before the text.
struct BadRecord {
  std::string predicate;
};

/// Thrown by a cursor that runs out of bytes.
struct EndOfData {};

/// Enough of a word from the file to find it by.
inline std::string excerpt(std::string_view bytes) {
  std::size_t size = 40;
  // Not into the middle of a UTF-8 character.
  while (size < 43 && size < bytes.size() && (bytes[size] & 0xc0) == 0x80) ++size;
  return fmt::format("\"{}{}\"", bytes.substr(0, size), bytes.size() > size ? "..." : "");
}

/// For a count or an index that the file holds as a floating-point number.
inline std::int64_t whole_number(double value) {
  if (std::abs(value) < 0x1p63 && value == std::trunc(value))
    return static_cast<std::int64_t>(value);
  throw BadRecord{fmt::format("has {} where a count or an index should be", value)};
}

}  // namespace rill::formats
