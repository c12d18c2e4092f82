#include <rill/models/printable.hpp>

#include <fmt/format.h>

#include <array>
#include <bit>

namespace rill {
namespace {

// The length of the printable UTF-8 character that starts `bytes`, or 0.
std::size_t character_length(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7f ? 1 : 0;

  const std::size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > bytes.size()) return 0;
  char32_t code = lead & (0x7f >> length);
  for (const char byte : bytes.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  // Anything lower has a shorter spelling, or is one of the controls from 0x80 to 0x9f.
  constexpr std::array<char32_t, 3> lowest{0xa0, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  // These end the line, or turn the text after them round.
  const bool is_layout = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code >= lowest[length - 2] && code <= 0x10ffff && !is_surrogate && !is_layout ? length : 0;
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    if (const std::size_t length = character_length(bytes); length > 0) {
      text += bytes.substr(0, length);
      bytes.remove_prefix(length);
    } else {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
      bytes.remove_prefix(1);
    }
  }
  return text;
}

}  // namespace rill
