#include <rill/runtime/error.hpp>

#include <fmt/format.h>

#include <cstdint>

namespace rill {

std::string bytes_text(double bytes) {
  if (bytes < 1e3) return fmt::format("{:.0f} bytes", bytes);
  for (const char* unit : {"kB", "MB", "GB", "TB"}) {
    bytes /= 1e3;
    if (bytes < 1e3) return fmt::format("{:.1f} {}", bytes, unit);
  }
  return fmt::format("{:.3g} TB", bytes);
}

std::string count_text(double count) {
  if (count > 0x1p53) return fmt::format("{:.2g}", count);
  return fmt::to_string(fmt::group_digits(static_cast<std::uint64_t>(count)));
}

}  // namespace rill
