#pragma once

#include <rill/runtime/compiler.hpp>

#include <bit>
#include <cstdint>

namespace rill::detail {

/// Continuous, within 0.001, and the same on every back end, as the libraries' are not.
RILL_KERNEL float rough_log2(float value) {
  const auto bits = std::bit_cast<std::int32_t>(value);
  const float part = std::bit_cast<float>((bits & 0x7FFFFF) | 0x3F800000) - 1;
  return static_cast<float>((bits >> 23) - 127) + part +
         part * (1 - part) * (0.4208645f - 0.1563861f * part);
}

}  // namespace rill::detail
