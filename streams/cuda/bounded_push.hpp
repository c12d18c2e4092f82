#pragma once

// With bounds, each thread holds its values while its block learns where they go from
// the blocks before it. D. Merrill and M. Garland, "Single-pass parallel prefix scan with decoupled
// look-back", 2016.

#include <rill/streams/cuda/push.hpp>

#include <cub/agent/single_pass_scan_operators.cuh>

namespace rill::detail::on_cuda {

using BlockStates = cub::ScanTileState<std::int64_t>;

/// What the blocks share about one Push. The results are in host memory.
struct Outlet {
  Cursor start;
  BlockStates states;
  struct Result {
    std::int64_t end;
    bool has_overflowed;
  }* result;
};

template <std::size_t Pushes>
__global__ void open_outlets(std::array<Outlet, Pushes> outlets, int blocks) {
  for (Outlet& outlet : outlets) outlet.states.InitializeStatus(blocks);
}

/// The sum of `count` over the threads before this one, in this block and all earlier ones.
__device__ inline std::int64_t pushed_before(BlockStates& states, std::int64_t count) {
  using LookBack = cub::TilePrefixCallbackOp<std::int64_t, ::cuda::std::plus<>, BlockStates>;
  __shared__ CountScan<block_threads>::TempStorage scan_storage;
  __shared__ LookBack::TempStorage look_back_storage;
  CountScan<block_threads> scan(scan_storage);
  std::int64_t before = 0;
  if (blockIdx.x == 0) {
    std::int64_t total = 0;
    scan.ExclusiveSum(count, before, total);
    if (threadIdx.x == 0) states.SetInclusive(0, total);
  } else {
    LookBack look_back(states, look_back_storage, {}, blockIdx.x);
    scan.ExclusiveSum(count, before, look_back);
  }
  __syncthreads();
  return before;
}

/// A thread's values for the Push of this number.
template <std::size_t Number, class T, int Max, int Items, bool IsStaged>
struct Held {
  cub::Uninitialized<T> values[Items][Max];

  template <std::size_t Pushes>
  __device__ __forceinline__ void open(Cursor (&cursors)[Items][Pushes]) {
    RILL_UNROLL
    for (int item = 0; item < Items; ++item) cursors[item][Number] = {values[item], 0, false};
  }

  template <std::size_t Pushes>
  __device__ __forceinline__ void write(const Cursor (&cursors)[Items][Pushes], Outlet outlet) {
    const unsigned lane = threadIdx.x % warp_lanes;
    int counts[Items];
    int places[Items];
    int in_warp = 0;
    bool has_overflowed = false;
    RILL_UNROLL
    for (int item = 0; item < Items; ++item) {
      counts[item] = static_cast<int>(cursors[item][Number].position);
      has_overflowed |= cursors[item][Number].has_overflowed;
      places[item] = in_warp;
      RILL_UNROLL
      for (int bit = 1; bit <= Max; bit *= 2) {
        const unsigned lanes = __ballot_sync(all_lanes, (counts[item] & bit) != 0);
        places[item] += bit * __popc(lanes & ((1U << lane) - 1));
        in_warp += bit * __popc(lanes);
      }
    }
    if (has_overflowed) outlet.result->has_overflowed = true;

    const auto put = [&](T* to) {
      RILL_UNROLL
      for (int item = 0; item < Items; ++item) {
        RILL_UNROLL
        for (int at = 0; at < Max; ++at) {
          if (at < counts[item]) {
            to[places[item] + at] = values[item][at].Alias();
          }
        }
      }
    };
    const auto find_place = [&] {
      // The last lane speaks for the warp, so all of them get the same sum.
      const std::int64_t first = outlet.start.position +
                                 pushed_before(outlet.states, lane == warp_lanes - 1 ? in_warp : 0);
      if (blockIdx.x == gridDim.x - 1 && threadIdx.x == block_threads - 1)
        outlet.result->end = first + in_warp;
      return static_cast<T*>(outlet.start.data) + first;
    };

    if constexpr (IsStaged) {
      // Lined up in shared memory, a warp's values leave in whole sectors.
      __shared__ cub::Uninitialized<T[block_threads * Items * Max]> stage;
      T* lined_up = stage.Alias() + (threadIdx.x - lane) * Items * Max;
      put(lined_up);
      T* to = find_place();
      for (int at = lane; at < in_warp; at += warp_lanes) to[at] = lined_up[at];
    } else {
      put(find_place());
    }
  }
};

/// A light kernel is held to few registers, since many blocks must be at work while some wait.
template <Access How, int Items, class Call, class... Helds>
__global__ __maxnreg__(How == Access::flat
                           ? 40
                           : 255) void push_kernel(Shape shape, std::int64_t size,
                                                   const __grid_constant__ Call call,
                                                   std::array<Outlet, sizeof...(Helds)> outlets) {
  All<Helds...> held;
  Cursor cursors[Items][sizeof...(Helds)];
  (static_cast<Helds&>(held).open(cursors), ...);
  run_items<Visit<How, Pass::holding>, Items, sizeof...(Helds)>(call, shape, size,
                                                                first_item<Items>(), cursors[0]);
  std::size_t push = 0;
  (static_cast<Helds&>(held).write(cursors, outlets[push++]), ...);
}

template <Access How, int Items, class Call, class... Targets, std::size_t... Number>
void push_items(const Plan& plan, const Call& call, std::tuple<Targets...>& targets,
                std::index_sequence<Number...> /*numbers*/) {
  constexpr std::size_t pushes = sizeof...(Targets);
  const std::int64_t size = plan.shape.size();
  const std::int64_t blocks = blocks_for(size, block_threads * Items);
  constexpr bool is_staged =
      block_threads * Items * ((sizeof(typename Targets::Value) * Targets::bound) + ...) <=
      46 << 10;
  std::array<Outlet, pushes> outlets{
      Outlet{std::get<Number>(targets).reserve_most(plan), {}, nullptr}...};
  if (size == 0) return;

  std::size_t state_bytes = 0;
  check_cuda(BlockStates::AllocationSize(static_cast<int>(blocks), state_bytes), plan.name);
  state_bytes = blocks_for(state_bytes, 256) * 256;
  const Buffer states(plan.context, pushes * state_bytes);
  std::array<Outlet::Result, pushes> results{};
  plan.context.device().receive(results.data(), sizeof(results), plan.name, [&](void* place) {
    for (std::size_t push = 0; push < pushes; ++push) {
      outlets[push].result = new (static_cast<Outlet::Result*>(place) + push) Outlet::Result{};
      check_cuda(outlets[push].states.Init(static_cast<int>(blocks),
                                           states.as<char>() + push * state_bytes, state_bytes),
                 plan.name);
    }
    launch(plan, open_outlets<pushes>, blocks_for(blocks, block_threads), block_threads, outlets,
           static_cast<int>(blocks));
    launch(plan,
           push_kernel<How, Items, Call,
                       Held<Number, typename Targets::Value, Targets::bound, Items, is_staged>...>,
           blocks, block_threads, plan.shape, size, call, outlets);
  });
  for_each_target(targets, [&](auto& target, std::size_t push) {
    if (results[push].has_overflowed) target.refuse(plan);
    target.end_at(results[push].end);
  });
}

template <class Call, class... Targets>
void push_once(Tag /*backend*/, const Plan& plan, const Call& call,
               std::tuple<Targets...>& targets) {
  constexpr std::size_t item_bytes =
      std::max(Call::widest_element, ((sizeof(typename Targets::Value) * Targets::bound) + ...));
  constexpr int items = std::clamp<int>(96 / item_bytes, 1, 16);
  constexpr auto numbers = std::index_sequence_for<Targets...>();
  if constexpr (Call::is_light && items > 2) {
    if (plan.is_flat()) return push_items<Access::flat, items>(plan, call, targets, numbers);
  }
  push_items<Access::any, std::min(items, 2)>(plan, call, targets, numbers);
}

}  // namespace rill::detail::on_cuda
