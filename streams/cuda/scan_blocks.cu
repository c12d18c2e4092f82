#include <rill/streams/cuda/launch.hpp>

namespace rill::detail::on_cuda {
namespace {

constexpr int scan_threads = 1024;
constexpr int thread_items = 4;

// One block a row. The rows are short, and one launch is quicker than CUB's device-wide two.
__global__ __launch_bounds__(scan_threads) void scan_kernel(PushOffsets offsets,
                                                            std::int64_t length) {
  using Scan = cub::BlockScan<std::int64_t, scan_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage storage;
  std::int64_t* row = offsets.of_block + blockIdx.x * length;
  std::int64_t sum = 0;
  bool overflows = false;
  for (std::int64_t start = 0; start < length; start += scan_threads * thread_items) {
    const std::int64_t first = start + threadIdx.x * thread_items;
    std::int64_t counts[thread_items];
    for (int item = 0; item < thread_items; ++item) {
      counts[item] = first + item < length ? row[first + item] : 0;
      overflows |= counts[item] > UINT32_MAX;
    }
    std::int64_t total = 0;
    Scan(storage).ExclusiveSum(counts, counts, total);
    for (int item = 0; item < thread_items; ++item) {
      if (first + item < length) row[first + item] = sum + counts[item];
    }
    sum += total;
    overflows = __syncthreads_or(overflows);
  }
  if (threadIdx.x == 0) offsets.totals[blockIdx.x] = overflows ? -1 : sum;
}

}  // namespace

void scan_blocks(const Plan& plan, const PushOffsets& offsets, int pushes, std::int64_t blocks) {
  launch(plan, scan_kernel, pushes, scan_threads, offsets, blocks);
}

}  // namespace rill::detail::on_cuda
