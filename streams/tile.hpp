#pragma once

#include <rill/runtime/pack.hpp>
#include <rill/streams/scatter.hpp>

#include <array>
#include <bit>
#include <numeric>

namespace rill {

struct NoScratch {};

/// A kernel parameter, with no argument, that gives each invocation several lanes and a `Scratch`
/// they share, which starts unset. Every lane runs the whole kernel, and they divide its loops with
/// `each`. On the GPU the lanes are threads of one block; on the CPU there is one.
template <int Lanes, class Scratch = NoScratch>
class Tile {
  static_assert(Lanes <= 128 && std::has_single_bit(unsigned{Lanes}));
  static_assert(std::is_trivially_copyable_v<Scratch>);

#ifdef __CUDA_ARCH__
  static constexpr int stride = Lanes;
#else
  static constexpr int stride = 1;
#endif

 public:
  /// One lane's share of [0, count), for a range-based for.
  struct Turns {
    int at, count;

    RILL_KERNEL Turns begin() const { return *this; }
    RILL_KERNEL int end() const { return count; }
    RILL_KERNEL int operator*() const { return at; }
    RILL_KERNEL void operator++() { at += stride; }
    RILL_KERNEL bool operator!=(int end) const { return at < end; }
  };

  RILL_KERNEL Tile(Scratch& scratch, int lane) : scratch_(&scratch), lane_(lane) {}

  RILL_KERNEL Scratch& scratch() const { return *scratch_; }
  RILL_KERNEL Turns each(int count) const { return {lane_, count}; }

  /// Pairs each of a few rows with each item, and calls `body(row, item, parts)` with this lane's
  /// share of the item's parts. On the GPU the lanes divide the parts, and each takes its own down
  /// the rows in straight code. The CPU goes row by row, and takes an item's parts together.
  template <int Rows, int Parts = 1, class Item, std::size_t Items, class Body>
  RILL_KERNEL void each(const std::array<Item, Items>& items, const Body& body) const {
#ifdef __CUDA_ARCH__
#pragma unroll Parts
    for (int first = 0; first < Items * Parts; first += Lanes) {
      const auto at = static_cast<std::uint16_t>(first + lane_);
      if (at >= Items * Parts) break;
      const Item item = items[at / Parts];
      const std::array<std::uint8_t, 1> parts{static_cast<std::uint8_t>(at % Parts)};
      RILL_UNROLL
      for (int row = 0; row < Rows; ++row) body(row, item, parts);
    }
#else
    std::array<std::uint8_t, Parts> parts{};
    std::iota(parts.begin(), parts.end(), 0);
#pragma GCC unroll 1
    for (int row = 0; row < Rows; ++row) {
      for (const Item& item : items) body(row, item, parts);
    }
#endif
  }

  /// True for exactly one lane.
  RILL_KERNEL bool leads() const { return lane_ == 0; }

  /// Waits for the other lanes, and makes what they wrote visible. All must call it.
  RILL_KERNEL void sync() const {
#ifdef __CUDA_ARCH__
    if constexpr (Lanes > 32) {
      __syncthreads();
    } else {
      __syncwarp((0xFFFFFFFFU >> (32 - Lanes)) << (threadIdx.x % 32 - lane_));
    }
#endif
  }

 private:
  Scratch* scratch_;
  int lane_;
};

}  // namespace rill
