// Each job with Thrust as it comes, with Thrust's par_nosync, and with CUB and reused scratch
// memory.

#include "streams.hpp"

#include <rill/runtime/buffer.hpp>
#include <rill/runtime/cuda.hpp>

#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/transform.h>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>

namespace rill::bench {
namespace {

struct Saxpy {
  __device__ float operator()(float x, float y) const { return saxpy_of(x, y); }
};

struct IsKept {
  __device__ bool operator()(float x) const { return is_kept(x); }
};

struct CopiesOf {
  __host__ __device__ int operator()(float x) const { return copies_of(x); }
};

struct WriteCopies {
  StreamJob job;
  const int* ends;
  __device__ void operator()(int at) const {
    const float x = job.x[at];
    for (int copy = 1; copy <= copies_of(x); ++copy) job.out[ends[at] - copy] = x;
  }
};

struct Scaled {
  int times, over;
  __host__ __device__ int operator()(int at) const { return at * times / over; }
};

auto scaled_numbers(std::int64_t times, std::int64_t over) {
  return thrust::make_transform_iterator(thrust::counting_iterator<int>(0),
                                         Scaled{static_cast<int>(times), static_cast<int>(over)});
}

template <class T>
T fetch(const void* value) {
  T result{};
  Context::current().device().download(&result, value, sizeof(T), "fetch");
  return result;
}

template <class Policy>
double with_thrust(const Policy& policy, const StreamJob& job, int* ends) {
  const int size = static_cast<int>(job.size());
  switch (job.operation) {
    case Operation::sum:
    case Operation::ordered_sum: return thrust::reduce(policy, job.x, job.x + size);
    case Operation::saxpy:
      return thrust::transform(policy, job.x, job.x + size, job.y, job.out, Saxpy()) - job.out;
    case Operation::scan:
      return thrust::inclusive_scan(policy, job.x, job.x + size, job.out) - job.out;
    case Operation::keep_half:
      return thrust::copy_if(policy, job.x, job.x + size, job.out, IsKept()) - job.out;
    case Operation::expand: {
      const auto counts = thrust::make_transform_iterator(job.x, CopiesOf());
      thrust::inclusive_scan(policy, counts, counts + size, ends);
      thrust::for_each_n(policy, thrust::counting_iterator<int>(0), size, WriteCopies{job, ends});
      return fetch<int>(ends + size - 1);
    }
    case Operation::row_sums: break;
  }
  const auto rows = scaled_numbers(1, job.columns);
  return thrust::reduce_by_key(policy, rows, rows + size, job.x, thrust::discard_iterator<>(),
                               job.out)
             .second -
         job.out;
}

double with_cub(const StreamJob& job, const detail::Buffer& memory) {
  const cudaStream_t queue = memory.context().queue();
  const int size = static_cast<int>(job.size());
  void* scratch = memory.as<char>() + 256;
  std::size_t bytes = memory.bytes() - 256;
  const auto check = [](cudaError_t status) { detail::check_cuda(status, "CUB"); };
  switch (job.operation) {
    case Operation::sum:
    case Operation::ordered_sum:
      check(cub::DeviceReduce::Sum(scratch, bytes, job.x, memory.as<float>(), size, queue));
      return fetch<float>(memory.as<float>());
    case Operation::saxpy:
      check(cub::DeviceTransform::Transform(cuda::std::tuple(job.x, job.y), job.out, size, Saxpy(),
                                            queue));
      return size;
    case Operation::scan:
      check(cub::DeviceScan::InclusiveSum(scratch, bytes, job.x, job.out, size, queue));
      return size;
    case Operation::keep_half:
      check(cub::DeviceSelect::If(scratch, bytes, job.x, job.out, memory.as<int>(), size, IsKept(),
                                  queue));
      return fetch<int>(memory.as<int>());
    default:
      const auto starts = scaled_numbers(job.columns, 1);
      check(cub::DeviceSegmentedReduce::Sum(scratch, bytes, job.x, job.out, job.rows, starts,
                                            starts + 1, queue));
      return static_cast<double>(job.rows);
  }
}

}  // namespace

std::vector<Contender> thrust_contenders(const StreamJob& job) {
  const Context context = Context::current();
  const auto memory =
      std::make_shared<detail::Buffer>(context, job.size() * sizeof(int) + (1 << 20));
  std::vector<Contender> contenders{
      job.contender(
          "Thrust",
          [=](const StreamJob& it) { return with_thrust(thrust::device, it, memory->as<int>()); }),
      job.contender("Thrust par_nosync", [=](const StreamJob& it) {
        return with_thrust(thrust::cuda::par_nosync.on(context.queue()), it, memory->as<int>());
      })};
  if (job.operation != Operation::expand) {
    contenders.push_back(
        job.contender("CUB", [=](const StreamJob& it) { return with_cub(it, *memory); }));
  }
  return contenders;
}

}  // namespace rill::bench
