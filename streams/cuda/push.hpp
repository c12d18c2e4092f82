#pragma once

#include <rill/streams/cuda/outbox.hpp>

#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_scan.cuh>

namespace rill::detail::on_cuda {

template <int Threads>
using CountScan = cub::BlockScan<std::int64_t, Threads, cub::BLOCK_SCAN_WARP_SCANS>;

/// Where the invocations' values go, relative to the first. Each array has a row for each Push.
struct PushOffsets {
  std::uint32_t* in_block;  ///< of an invocation
  std::int64_t* of_block;   ///< first the count of each block, then the sum of those before it
};

template <class... Parts>
struct All : Parts... {};

/// A count that no block may reach.
constexpr std::int64_t too_many = std::int64_t{1} << 32;

template <Access How, int Items, std::size_t Pushes, class Call>
__global__ __launch_bounds__(block_threads) void count_kernel(Shape shape, std::int64_t size,
                                                              const __grid_constant__ Call call,
                                                              PushOffsets offsets) {
  using WarpScan = cub::WarpScan<std::uint32_t>;
  __shared__ WarpScan::TempStorage warp_storage[block_threads / warp_lanes];
  __shared__ CountScan<block_threads>::TempStorage storage[Pushes];
  const std::int64_t first = first_item<Items>();
  Cursor cursors[Items][Pushes] = {};
  run_items<Visit<How, Pass::counting>, Items, Pushes>(call, shape, size, first, cursors[0]);

  RILL_UNROLL
  for (std::size_t push = 0; push < Pushes; ++push) {
    std::uint32_t places[Items];
    std::uint32_t in_warp = 0;
    std::int64_t own = 0;
    RILL_UNROLL
    for (int item = 0; item < Items; ++item) {
      const Cursor& cursor = cursors[item][push];
      own += cursor.has_overflowed ? +too_many : cursor.position;
      std::uint32_t sum = 0;
      WarpScan(warp_storage[threadIdx.x / warp_lanes])
          .ExclusiveSum(cursor.position, places[item], sum);
      places[item] += in_warp;
      in_warp += sum;
    }
    std::int64_t total = 0;
    CountScan<block_threads>(storage[push]).ExclusiveSum(own, own, total);
    const std::uint32_t before_warp = __shfl_sync(all_lanes, static_cast<std::uint32_t>(own), 0);
    RILL_UNROLL
    for (int item = 0; item < Items; ++item) {
      const std::int64_t element = first + item * warp_lanes;
      if (element < size) offsets.in_block[push * size + element] = before_warp + places[item];
    }
    if (threadIdx.x == 0) offsets.of_block[push * gridDim.x + blockIdx.x] = total;
  }
}

/// One block scans each row, which is quicker for short ones than CUB's two launches. A total is
/// negative if some block had too many.
template <int Threads>
__global__ __launch_bounds__(Threads) void scan_kernel(std::int64_t* rows, std::int64_t length,
                                                       std::int64_t* totals) {
  constexpr int items = 4;
  __shared__ typename CountScan<Threads>::TempStorage storage;
  std::int64_t* row = rows + blockIdx.x * length;
  std::int64_t sum = 0;
  bool overflows = false;
  for (std::int64_t start = 0; start < length; start += Threads * items) {
    const std::int64_t first = start + threadIdx.x * items;
    std::int64_t counts[items];
    for (int item = 0; item < items; ++item) {
      counts[item] = first + item < length ? row[first + item] : 0;
      overflows |= counts[item] >= too_many;
    }
    std::int64_t total = 0;
    CountScan<Threads>(storage).ExclusiveSum(counts, counts, total);
    for (int item = 0; item < items; ++item) {
      if (first + item < length) row[first + item] = sum + counts[item];
    }
    sum += total;
    overflows = __syncthreads_or(overflows);
  }
  if (threadIdx.x == 0) totals[blockIdx.x] = overflows ? -1 : sum;
}

template <Access How, int Items, class Call, class... Outboxes>
__global__ __launch_bounds__(heavy_threads) void emit_kernel(
    Shape shape, std::int64_t size, const __grid_constant__ Call call, PushOffsets offsets,
    std::array<Cursor, sizeof...(Outboxes)> starts, [[maybe_unused]] bool* differs) {
  constexpr std::size_t pushes = sizeof...(Outboxes);
  constexpr int per_block = block_threads * Items;  // of the count
  const auto place = [&](std::size_t push, std::int64_t element) {
    const std::int64_t at = std::min(element, size - 1);
    const std::int64_t counted =
        starts[push].position + offsets.in_block[push * size + at] +
        offsets.of_block[push * blocks_for(size, per_block) + at / per_block];
    return element < size ? counted : starts[push].end;
  };
  const std::int64_t first = first_item<Items>();
  const std::int64_t warps_first = first - threadIdx.x % warp_lanes;
  if (warps_first >= size) return;

  const All<Outboxes...> outboxes{
      Outboxes(starts[Outboxes::number].data, place(Outboxes::number, warps_first),
               place(Outboxes::number, warps_first + Items * warp_lanes))...};
  void* const destinations[]{static_cast<const Outboxes&>(outboxes).destination()...};
  Cursor cursors[Items][pushes];
  RILL_UNROLL
  for (int item = 0; item < Items; ++item) {
    const std::int64_t element = first + item * warp_lanes;
    RILL_UNROLL
    for (std::size_t push = 0; push < pushes; ++push) {
      cursors[item][push] = {destinations[push], place(push, element), false,
                             place(push, element + 1)};
    }
  }
  constexpr Pass pass = Call::scatters ? Pass::checking : Pass::writing;
  run_items<Visit<How, pass>, Items, pushes>(call, shape, size, first, cursors[0]);
  __syncwarp();
  (static_cast<const Outboxes&>(outboxes).send(), ...);
  if constexpr (Call::scatters) {
    static_assert(Items == 1);
    RILL_UNROLL
    for (const Cursor& left : cursors[0]) {
      if (left.position != left.end || left.has_overflowed) *differs = true;
    }
  }
}

template <Access How, int Items, class Call, class... Targets, std::size_t... Number>
void count_and_push_items(const Plan& plan, const Call& call, std::tuple<Targets...>& targets,
                          std::index_sequence<Number...> /*numbers*/) {
  constexpr std::size_t pushes = sizeof...(Targets);
  const std::int64_t size = plan.shape.size();
  const std::int64_t blocks = blocks_for(size, block_threads * Items);
  const Buffer memory(plan.context,
                      pushes * (bytes_of<std::int64_t>(blocks) + bytes_of<std::uint32_t>(size)));
  std::int64_t* sums = memory.as<std::int64_t>();
  const PushOffsets offsets{reinterpret_cast<std::uint32_t*>(sums + pushes * blocks), sums};

  launch(plan, count_kernel<How, Items, pushes, Call>, blocks, block_threads, plan.shape, size,
         call, offsets);
  std::array<std::int64_t, pushes> totals{};
  plan.context.device().receive(totals.data(), sizeof(totals), plan.name, [&](void* place) {
    launch(plan, scan_kernel<1024>, pushes, 1024, sums, blocks, static_cast<std::int64_t*>(place));
  });
  std::array<Cursor, pushes> cursors{};
  for_each_target(targets, [&](auto& target, std::size_t push) {
    if (totals[push] < 0) target.refuse(plan);
    cursors[push] = target.reserve(plan, totals[push]);
    cursors[push].end = cursors[push].position + totals[push];
  });
  const auto emit = [&](bool* differs) {
    launch(plan, emit_kernel<How, Items, Call, Outbox<Number, typename Targets::Value, Items>...>,
           blocks_for(size, heavy_threads * Items), heavy_threads, plan.shape, size, call, offsets,
           cursors, differs);
  };
  // Unless it is steered by its places, only a Scatter makes a kernel's two runs differ. Others are
  // spared this wait.
  if (!Call::scatters) return emit(nullptr);
  bool differs = false;
  plan.context.device().receive(&differs, sizeof(differs), plan.name,
                                [&](void* place) { emit(new (place) bool(false)); });
  if (differs) refuse_recount(plan);
}

/// Counts the pushes, makes room for them, and runs again to write.
template <class Call, class... Targets>
void count_and_push(Tag /*backend*/, const Plan& plan, const Call& call,
                    std::tuple<Targets...>& targets) {
  constexpr auto numbers = std::index_sequence_for<Targets...>();
  if constexpr (wide_items<Call> > 1) {
    if (plan.is_flat() && is_wide(plan))
      return count_and_push_items<Access::flat, wide_items<Call>>(plan, call, targets, numbers);
  }
  count_and_push_items<Access::any, 1>(plan, call, targets, numbers);
}

}  // namespace rill::detail::on_cuda
