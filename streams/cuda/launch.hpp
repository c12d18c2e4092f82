#pragma once

#include <rill/runtime/cuda.hpp>
#include <rill/streams/plan.hpp>
#include <rill/streams/ports.hpp>

#include <cub/util_type.cuh>

namespace rill::detail::on_cuda {

/// As a first argument, leads an unqualified call to this namespace.
struct Tag {};

constexpr int block_threads = 256;
/// For kernels that may need many registers, of which small blocks waste fewer.
constexpr int heavy_threads = 128;
constexpr int warp_lanes = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;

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
  kernel<<<static_cast<unsigned>(blocks), threads, 0, plan.context.queue()>>>(arguments...);
  check_cuda(cudaGetLastError(), plan.name);
}

__device__ inline std::int64_t thread_element() {
  return std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

template <Access How>
__device__ Index index_of(const Shape& shape, std::int64_t element) {
  if constexpr (How == Access::plane) {
    const auto place = static_cast<unsigned>(element);
    const auto columns = static_cast<unsigned>(shape.x);
    return {0, 0, place / columns, place % columns, place};
  } else {
    return How == Access::flat ? Index{0, 0, 0, element, element} : shape.index(element);
  }
}

/// The first of a thread's elements. The others follow a warp apart.
template <int Items>
__device__ std::int64_t first_item() {
  return (thread_element() - threadIdx.x % warp_lanes) * Items + threadIdx.x % warp_lanes;
}

template <class AnyVisit, int Items, std::size_t Pushes, bool AllExist, class Call>
__device__ __forceinline__ void load_then_run(const Call& call, const Shape& shape,
                                              std::int64_t size, std::int64_t element,
                                              Cursor* cursors) {
  const std::int64_t loaded = AllExist ? element : std::min(element, size - 1);
  const AnyVisit visit{index_of<AnyVisit::access>(shape, loaded), 0, cursors};
  call.with_arguments(visit, [&](auto&&... arguments) {
    if constexpr (Items > 1) {
      load_then_run<AnyVisit, Items - 1, Pushes, AllExist>(call, shape, size, element + warp_lanes,
                                                           cursors + Pushes);
    }
    if (AllExist || element < size) call.kernel(static_cast<decltype(arguments)>(arguments)...);
  });
}

/// Runs a thread's invocations. It loads the inputs of all before it runs any, so that the loads
/// are in flight together. Each has `Pushes` cursors.
template <class AnyVisit, int Items, std::size_t Pushes, class Call>
__device__ __forceinline__ void run_items(const Call& call, const Shape& shape, std::int64_t size,
                                          std::int64_t first, Cursor* cursors) {
  if (first + (Items - 1) * warp_lanes < size) {
    load_then_run<AnyVisit, Items, Pushes, true>(call, shape, size, first, cursors);
  } else if constexpr (Items > 1) {
    load_then_run<AnyVisit, Items - 1, Pushes, false>(call, shape, size, first, cursors);
  }
}

template <int Items>
constexpr int map_threads = Items == 1 ? heavy_threads : block_threads;

template <Access How, int Items, class Call>
__global__ __launch_bounds__(map_threads<Items>) void map_kernel(
    Shape shape, std::int64_t size, const __grid_constant__ Call call) {
  run_items<Visit<How>, Items, 0>(call, shape, size, first_item<Items>(), nullptr);
}

/// How many elements a thread takes in a large launch. One small element a thread leaves too
/// few bytes in flight to keep the memory busy.
template <class Call>
constexpr int wide_items = Call::is_light && Call::widest_element > 0
                               ? std::clamp<int>(16 /
                                                     std::max<std::size_t>(1, Call::widest_element),
                                                 1, 8)
                               : 1;

inline bool is_wide(const Plan& plan) { return plan.shape.size() >= 1 << 20; }

template <Access How, int Items, class Call>
void map_items(const Plan& plan, const Call& call) {
  const std::int64_t size = plan.shape.size();
  launch(plan, map_kernel<How, Items, Call>, blocks_for(size, map_threads<Items> * Items),
         map_threads<Items>, plan.shape, size, call);
}

template <class Call>
void map(Tag /*backend*/, const Plan& plan, const Call& call) {
  if constexpr (wide_items<Call> > 1) {
    if (is_wide(plan)) {
      if (plan.is_flat()) return map_items<Access::flat, wide_items<Call>>(plan, call);
      if (call.allows_plane(plan.shape)) {
        return map_items<Access::plane, std::min(wide_items<Call>, 4)>(plan, call);
      }
    }
  }
  map_items<Access::any, 1>(plan, call);
}

template <int Tiles, int Lanes, class Scratch, class Call>
__global__ __launch_bounds__(Tiles* Lanes) void tile_kernel(Shape shape, std::int64_t size,
                                                            const __grid_constant__ Call call) {
  __shared__ cub::Uninitialized<Scratch> scratch[Tiles];
  const unsigned tile = threadIdx.x / Lanes;
  const std::int64_t element = std::int64_t{blockIdx.x} * Tiles + tile;
  if (element < size) {
    call(Visit<Access::any>{shape.index(element), 0, nullptr, &scratch[tile],
                            static_cast<int>(threadIdx.x % Lanes)});
  }
}

template <class Call, int Lanes, class Scratch>
void map_tiles(Tag /*backend*/, const Plan& plan, const Call& call,
               TilePort<Lanes, Scratch> /*tile*/) {
  // Small blocks pack a multiprocessor's shared memory more tightly.
  constexpr std::size_t block_scratch = 40 << 10;
  static_assert(sizeof(Scratch) <= block_scratch, "a tile's scratch may take at most 40 KiB");
  // A tile of several warps needs a block's barrier to itself.
  constexpr int tiles =
      Lanes > warp_lanes
          ? 1
          : std::min<std::size_t>(128 / Lanes, std::bit_floor(block_scratch / sizeof(Scratch)));
  const std::int64_t size = plan.shape.size();
  launch(plan, tile_kernel<tiles, Lanes, Scratch, Call>, blocks_for(size, tiles), tiles * Lanes,
         plan.shape, size, call);
}

}  // namespace rill::detail::on_cuda
