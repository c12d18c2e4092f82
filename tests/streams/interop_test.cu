// This file is compiled as a user's debug build is.
#undef NDEBUG

#include "support/backends.hpp"

#include <rill/streams/run.hpp>
#include <rill/streams/thrust.hpp>

#include <thrust/reverse.h>

#include <filesystem>

namespace {

using doctest::Contains;
using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using std::vector;

RILL_KERNEL void triple(int& value) { value *= 3; }

// Long enough that work which did not wait for it would see the old values.
__global__ void add_one_slowly(int* value) {
  for (int turn = 0; turn < 100; ++turn) __nanosleep(100'000);
  ++*value;
}

RILL_KERNEL void read_too_far(rill::Gather<int> table, int& value) { value = table.unchecked(100); }

struct OnGpu {
  rill::ScopedContext scope{rill::test::shared_context(rill::Backend::cuda)};
};

}  // namespace

TEST_SUITE("interop" * doctest::skip(!rill::test::has_gpu())) {
  TEST_CASE_FIXTURE(OnGpu,
                    "interop: a device_vector is a stream, and Thrust sees the result [cuda]") {
    const vector<int> values{1, 2, 3};
    thrust::device_vector<int> memory(values.begin(), values.end());
    add_one_slowly<<<1, 1>>>(memory.data().get() + 2);
    rill::run<triple>(rill::wrap(memory));
    CHECK(memory[2] == 12);
    CHECK(rill::wrap(memory).data() == memory.data().get());
    CHECK_THROWS_WITH(rill::wrap(values.data(), 3), Contains("cuda context"));
    CHECK_THROWS_AS(rill::wrap(memory, rill::Context(rill::Backend::cpu)), rill::ArgumentError);
  }

  TEST_CASE_FIXTURE(OnGpu, "interop: Thrust works on a stream [cuda]") {
    Stream<int> values = to_stream(vector{1, 2, 3});
    add_one_slowly<<<1, 1, 0, values.context().queue()>>>(values.data());
    thrust::reverse(rill::thrust_policy(), rill::device_begin(values), rill::device_end(values));
    CHECK(to_vector(values) == vector{3, 2, 2});
    CHECK_THROWS_WITH(rill::device_begin(Stream<int>(2, 2).domain({0, 0}, {2, 1})),
                      Contains("gaps"));
  }

  TEST_CASE("interop: runs on the user's queue, memory and GPU [cuda]") {
    cudaStream_t queue = nullptr;
    int* memory = nullptr;
    REQUIRE(cudaStreamCreateWithFlags(&queue, cudaStreamNonBlocking) == cudaSuccess);
    REQUIRE(cudaMallocHost(&memory, sizeof(int)) == cudaSuccess);
    *memory = 5;
    {
      const rill::Context context({.gpu = 0, .queue = queue});
      CHECK(context.queue() == queue);
      add_one_slowly<<<1, 1, 0, queue>>>(memory);
      rill::run<triple>(rill::wrap(memory, 1, context));
      CHECK(cudaStreamSynchronize(queue) == cudaSuccess);
      CHECK(*memory == 18);
    }
    CHECK(cudaFreeHost(memory) == cudaSuccess);
    CHECK(cudaStreamDestroy(queue) == cudaSuccess);
    CHECK_THROWS_WITH(rill::Context({.gpu = 999}), Contains("no GPU 999"));
  }

  // A fault ends CUDA for the whole process, so the next test runs this one in another.
  TEST_CASE_FIXTURE(OnGpu, "faulting child" * doctest::skip()) {
    static const Stream<int> until_exit(100);
    Stream<int> values(1);
    CHECK_THROWS_WITH_AS(rill::run<read_too_far>(until_exit, values),
                         Contains("CUDA failed in read_too_far"), rill::BackendError);
    CHECK_THROWS_AS(rill::run<triple>(values), rill::BackendError);
  }

  TEST_CASE("interop: a fault is named, and streams are destroyed safely after it [cuda]") {
    const std::string self = std::filesystem::read_symlink("/proc/self/exe");
    CHECK(std::system(("'" + self + "' --no-skip --minimal -tc='faulting child'").c_str()) == 0);
  }
}
