#include <rill/runtime/context.hpp>
#include <rill/runtime/error.hpp>
#include <rill/viewer/host_memory.hpp>

#include <fmt/core.h>

namespace rill::viewer {

void require_host_memory(double bytes, std::string_view purpose) {
  constexpr double too_small_to_ask = 64e6;
  if (bytes < too_small_to_ask) return;
  const auto available = static_cast<double>(Context(Backend::cpu).available_bytes());
  if (bytes <= available) return;
  throw OutOfMemory(fmt::format("{} would need {} of memory, but only {} is free", purpose,
                                bytes_text(bytes), bytes_text(available)));
}

}  // namespace rill::viewer
