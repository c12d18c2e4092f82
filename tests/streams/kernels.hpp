#pragma once

#include <rill/runtime/compiler.hpp>

#include <cstdint>

namespace rill::test {

RILL_KERNEL void accumulate(int x, int& sum) { sum += x; }

struct Scale {
  int factor;
  RILL_KERNEL void operator()(int x, int& y) const { y = factor * x; }
};

/// Composes maps x -> a x + b, with a in the high half: associative, but not commutative.
struct Compose {
  RILL_KERNEL std::uint64_t operator()(std::uint64_t f, std::uint64_t g) const {
    const auto a = static_cast<std::uint32_t>(g >> 32) | 1;
    const std::uint32_t product = (static_cast<std::uint32_t>(f >> 32) | 1) * a;
    const std::uint32_t offset = a * static_cast<std::uint32_t>(f) + static_cast<std::uint32_t>(g);
    return std::uint64_t{product} << 32 | offset;
  }
};

}  // namespace rill::test
