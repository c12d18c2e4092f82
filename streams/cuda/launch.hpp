#pragma once

#include <rill/runtime/cuda.hpp>
#include <rill/streams/plan.hpp>
#include <rill/streams/ports.hpp>

#include <cub/block/block_scan.cuh>

#include <array>

namespace rill::detail::on_cuda {

/// As a first argument, leads an unqualified call to this namespace.
struct Tag {};

constexpr int block_threads = 256;

constexpr std::int64_t blocks_for(std::int64_t count, std::int64_t per_block) {
  return (count + per_block - 1) / per_block;
}

template <class... Parameters, class... Arguments>
void launch(const Plan& plan, void (*kernel)(Parameters...), std::int64_t blocks, int threads,
            const Arguments&... arguments) {
  if (blocks == 0) return;
  if (blocks > INT32_MAX) {
    throw SizeError(std::string(plan.name) +
                    ": too many elements for one launch: " + shape_text(plan.shape));
  }
  kernel<<<static_cast<unsigned>(blocks), threads, 0, cuda_queue(plan.context)>>>(arguments...);
  check_cuda(cudaGetLastError(), plan.name);
}

__device__ inline std::int64_t thread_element() {
  return std::int64_t{blockIdx.x} * block_threads + threadIdx.x;
}

template <class Call>
__global__ __launch_bounds__(block_threads) void map_kernel(Shape shape, std::int64_t size,
                                                            const __grid_constant__ Call call) {
  const std::int64_t element = thread_element();
  if (element < size) call(Visit<true>{shape.index(element)});
}

template <class Call>
void map(Tag /*backend*/, const Plan& plan, const Call& call) {
  const std::int64_t size = plan.shape.size();
  launch(plan, map_kernel<Call>, blocks_for(size, block_threads), block_threads, plan.shape, size,
         call);
}

template <int Tiles, int Lanes, class Scratch, class Call>
__global__ __launch_bounds__(Tiles* Lanes) void tile_kernel(Shape shape, std::int64_t size,
                                                            const __grid_constant__ Call call) {
  __shared__ cub::Uninitialized<Scratch> scratch[Tiles];
  const unsigned tile = threadIdx.x / Lanes;
  const std::int64_t element = std::int64_t{blockIdx.x} * Tiles + tile;
  if (element < size) {
    call(Visit<true>{shape.index(element), nullptr, &scratch[tile],
                     static_cast<int>(threadIdx.x % Lanes)});
  }
}

template <class Call, int Lanes, class Scratch>
void map_tiles(Tag /*backend*/, const Plan& plan, const Call& call,
               TilePort<Lanes, Scratch> /*tile*/) {
  // Small blocks pack a multiprocessor's shared memory more tightly.
  constexpr std::size_t block_scratch = 40 << 10;
  static_assert(sizeof(Scratch) <= block_scratch, "a tile's scratch may take at most 40 KiB");
  constexpr int tiles =
      std::min<std::size_t>(128 / Lanes, std::bit_floor(block_scratch / sizeof(Scratch)));
  const std::int64_t size = plan.shape.size();
  launch(plan, tile_kernel<tiles, Lanes, Scratch, Call>, blocks_for(size, tiles), tiles * Lanes,
         plan.shape, size, call);
}

/// Where the invocations' values go, relative to the first. Each array has a row for each Push.
struct PushOffsets {
  std::uint32_t* in_block;  ///< of an invocation
  std::int64_t* of_block;   ///< first the count of each block, then the sum of those before it
  std::int64_t* totals;
};

/// Scans the rows of `of_block`. A total is negative if some block's count is past 32 bits.
void scan_blocks(const Plan& plan, const PushOffsets& offsets, int pushes, std::int64_t blocks);

template <std::size_t Pushes, class Call>
__global__ __launch_bounds__(block_threads) void count_kernel(Shape shape, std::int64_t size,
                                                              const __grid_constant__ Call call,
                                                              PushOffsets offsets) {
  using Scan = cub::BlockScan<std::int64_t, block_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Scan::TempStorage storage[Pushes];
  const std::int64_t element = thread_element();
  Cursor cursors[Pushes] = {};
  if (element < size) call(Visit<false>{shape.index(element), cursors});
  RILL_UNROLL
  for (std::size_t push = 0; push < Pushes; ++push) {
    std::int64_t before = 0, total = 0;
    Scan(storage[push]).ExclusiveSum(cursors[push].position, before, total);
    if (element < size) offsets.in_block[push * size + element] = before;
    if (threadIdx.x == 0) offsets.of_block[push * gridDim.x + blockIdx.x] = total;
  }
}

template <std::size_t Pushes, class Call>
__global__ __launch_bounds__(block_threads) void emit_kernel(Shape shape, std::int64_t size,
                                                             const __grid_constant__ Call call,
                                                             PushOffsets offsets,
                                                             std::array<Cursor, Pushes> cursors) {
  const std::int64_t element = thread_element();
  if (element >= size) return;
  RILL_UNROLL
  for (std::size_t push = 0; push < Pushes; ++push) {
    cursors[push].position +=
        offsets.of_block[push * gridDim.x + blockIdx.x] + offsets.in_block[push * size + element];
  }
  call(Visit<true>{shape.index(element), cursors.data()});
}

/// Counts the pushes, makes room for them, and runs again to write.
template <class Call, class... Ts>
void map_pushes(Tag /*backend*/, const Plan& plan, const Call& call, PushTargets<Ts...>& targets) {
  constexpr std::size_t pushes = sizeof...(Ts);
  const std::int64_t size = plan.shape.size();
  const std::int64_t blocks = blocks_for(size, block_threads);
  const Buffer memory(
      plan.context, pushes * (bytes_of<std::int64_t>(1 + blocks) + bytes_of<std::uint32_t>(size)));
  std::int64_t* sums = memory.as<std::int64_t>();
  const PushOffsets offsets{reinterpret_cast<std::uint32_t*>(sums + pushes * (1 + blocks)),
                            sums + pushes, sums};

  launch(plan, count_kernel<pushes, Call>, blocks, block_threads, plan.shape, size, call, offsets);
  scan_blocks(plan, offsets, pushes, blocks);
  std::array<std::int64_t, pushes> totals{};
  plan.context.device().download(totals.data(), offsets.totals, sizeof(totals), plan.name);
  if (std::ranges::min(totals) < 0) {
    throw SizeError(std::string(plan.name) +
                    ": on the GPU, 256 invocations in a row may push at most 2^32 - 1 values");
  }
  launch(plan, emit_kernel<pushes, Call>, blocks, block_threads, plan.shape, size, call, offsets,
         reserve_all(targets, totals));
}

}  // namespace rill::detail::on_cuda
