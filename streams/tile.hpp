#pragma once

#include <rill/runtime/pack.hpp>
#include <rill/streams/scatter.hpp>

#include <bit>

namespace rill {

struct NoScratch {};

/// A kernel parameter, with no argument, that gives each invocation several lanes and a `Scratch`
/// they share, which starts unset. Every lane runs the whole kernel, and they divide its loops with
/// `each`. On the GPU the lanes are threads of one warp; on the CPU there is one.
template <int Lanes, class Scratch = NoScratch>
class Tile {
  static_assert(Lanes <= 32 && std::has_single_bit(unsigned{Lanes}));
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

  /// Calls `body(row, column)` for this lane's share of a table. On the GPU, lanes next to each
  /// other take cells next to each other; on the CPU these are two plain loops.
  template <int Columns, class Body>
  RILL_KERNEL void each(int rows, const Body& body) const {
#ifdef __CUDA_ARCH__
#pragma unroll 8
    for (int first = 0; first < rows * Columns; first += Lanes) {
      const unsigned cell = first + lane_;
      if (cell < rows * Columns) body(cell / Columns, cell % Columns);
    }
#else
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < Columns; ++column) body(row, column);
    }
#endif
  }

  /// True for exactly one lane.
  RILL_KERNEL bool leads() const { return lane_ == 0; }

  /// Waits for the other lanes, and makes what they wrote visible. All must call it.
  RILL_KERNEL void sync() const {
#ifdef __CUDA_ARCH__
    __syncwarp((0xFFFFFFFFU >> (32 - Lanes)) << (threadIdx.x % 32 - lane_));
#endif
  }

 private:
  Scratch* scratch_;
  int lane_;
};

}  // namespace rill
