#include <rill/runtime/cuda.hpp>
#include <rill/runtime/error.hpp>
#include <rill/runtime/parallel.hpp>

#include <fmt/format.h>
#include <nvtx3/nvToolsExt.h>

#include <cstring>
#include <mutex>
#include <type_traits>
#include <utility>

namespace rill::detail {
namespace {

// Frees a CUDA handle. The status is dropped: after a fault, and at exit, every call fails.
template <auto Destroy>
struct Destroyer {
  void operator()(auto* handle) const { Destroy(handle); }
};

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Destroy>>;

using Pinned = Owned<void*, cudaFreeHost>;

Pinned allocate_pinned(std::size_t bytes) {
  void* memory = nullptr;
  check_cuda(cudaMallocHost(&memory, bytes), "allocating pinned memory");
  return Pinned(memory);
}

class CudaDevice final : public Device {
 public:
  CudaDevice(int number, std::optional<cudaStream_t> users_queue) : number_(number) {
    const Operation operation(*this, "starting CUDA");
    if (users_queue) {
      queue_ = *users_queue;
    } else {
      // It keeps its order with the default queue, on which Thrust and cudaMemcpy work.
      check_cuda(cudaStreamCreate(&queue_), "starting CUDA");
      own_queue_.reset(queue_);
    }

    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, number_};
    cudaMemPool_t pool = nullptr;
    check_cuda(cudaMemPoolCreate(&pool, &properties), "making a memory pool");
    pool_.reset(pool);
    std::uint64_t keep_all = UINT64_MAX;
    check_cuda(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all),
               "making a memory pool");

    mailbox_ = allocate_pinned(mailbox_bytes);

    std::size_t total = 0;
    check_cuda(cudaMemGetInfo(&capacity_, &total), "asking for the free memory");
  }

  ~CudaDevice() override { release(nullptr, 0); }

  Backend backend() const override { return Backend::cuda; }

  std::string name() const override {
    cudaDeviceProp properties{};
    check_cuda(cudaGetDeviceProperties(&properties, number_), "asking for the GPU's name");
    return properties.name;
  }

  cudaStream_t queue() const override { return queue_; }

  int enter(std::string_view operation) override {
    int outer = 0;
    check_cuda(cudaGetDevice(&outer), operation);
    if (outer != number_) check_cuda(cudaSetDevice(number_), operation);
    nvtxRangePushA(std::string(operation).c_str());
    return outer;
  }

  void leave(int outer) noexcept override {
    nvtxRangePop();
    if (outer != number_) cudaSetDevice(outer);
  }

  bool can_reach(const void* memory) const override {
    const cudaPointerAttributes attributes = attributes_of(memory);
    return attributes.type == cudaMemoryTypeDevice ? attributes.device == number_
                                                   : attributes.type != cudaMemoryTypeUnregistered;
  }

  void* allocate(std::size_t bytes) override {
    if (const std::scoped_lock lock(spare_mutex_); spare_.bytes == bytes) {
      return std::exchange(spare_, {}).memory;
    }
    void* memory = nullptr;
    const cudaError_t status = cudaMallocFromPoolAsync(&memory, bytes, pool_.get(), queue_);
    if (status != cudaSuccess) {
      check_cuda(status, "allocating " + bytes_text(static_cast<double>(bytes)));
    }
    return memory;
  }

  void release(void* memory, std::size_t bytes) noexcept override {
    if (bytes <= largest_spare) {
      const std::scoped_lock lock(spare_mutex_);
      memory = std::exchange(spare_, {memory, bytes}).memory;
    }
    if (memory != nullptr) cudaFreeAsync(memory, queue_);
  }

  void trim() override {
    release(nullptr, 0);
    wait("trim");
    check_cuda(cudaMemPoolTrimTo(pool_.get(), 0), "trim");
  }

  // Asking the driver takes longer than a small job. If others have taken memory since the start,
  // the allocation itself fails cleanly.
  std::size_t available_bytes() const override {
    return capacity_ - std::min(usage.bytes(), capacity_);
  }

  void upload(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyHostToDevice, "copying to the GPU");
    // Ordinary memory has been read by now, but pinned memory is read only when the queue gets
    // there.
    if (!is_ordinary(from)) wait("copying to the GPU");
  }

  void download(void* to, const void* from, std::size_t bytes,
                std::string_view operation) override {
    const std::scoped_lock lock(staging_mutex_);
    if (bytes >= smallest_staged && is_ordinary(to)) {
      download_in_parallel(static_cast<char*>(to), static_cast<const char*>(from), bytes,
                           operation);
      return;
    }
    const bool small = bytes > 0 && bytes <= mailbox_bytes;
    transfer(small ? mailbox_.get() : to, from, bytes, cudaMemcpyDeviceToHost, operation);
    wait(operation);
    if (small) std::memcpy(to, mailbox_.get(), bytes);
  }

  void receive(void* to, std::size_t bytes, std::string_view operation,
               const std::function<void(void*)>& produce) override {
    const std::scoped_lock lock(staging_mutex_);
    const Pinned large = bytes > mailbox_bytes ? allocate_pinned(bytes) : nullptr;
    void* place = large ? large.get() : mailbox_.get();
    produce(place);
    wait(operation);
    std::memcpy(to, place, bytes);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    transfer(to, from, bytes, cudaMemcpyDefault, "copying on the GPU");
  }

  void wait(std::string_view operation) override {
    check_cuda(cudaStreamSynchronize(queue_), operation);
  }

 private:
  // Counts and sums come back through pinned memory, which saves the driver's own staging.
  static constexpr std::size_t mailbox_bytes = 4096;
  static constexpr std::size_t smallest_staged = 2 << 20;
  static constexpr std::int64_t piece_bytes = 1 << 20;
  static constexpr int most_copiers = 16;

  static cudaPointerAttributes attributes_of(const void* memory) {
    cudaPointerAttributes attributes{};
    check_cuda(cudaPointerGetAttributes(&attributes, memory), "asking about memory");
    return attributes;
  }

  static bool is_ordinary(const void* host) {
    return attributes_of(host).type == cudaMemoryTypeUnregistered;
  }

  // The driver would copy, and fault in fresh pages, on one thread: a tenth of the link's speed.
  void download_in_parallel(char* to, const char* from, std::size_t bytes,
                            std::string_view operation) {
    if (!staging_) staging_ = allocate_pinned(most_copiers * piece_bytes);
    wait(operation);
    const auto size = static_cast<std::int64_t>(bytes);
    const std::int64_t share = size / std::min(most_copiers, thread_count()) + 1;
    Chunks{size, share}.for_each([&](std::int64_t copier, std::int64_t begin, std::int64_t end) {
      const Operation on_this_thread(*this, operation);
      char* piece = static_cast<char*>(staging_.get()) + copier * piece_bytes;
      for (std::int64_t at = begin; at < end; at += piece_bytes) {
        const std::int64_t length = std::min(piece_bytes, end - at);
        check_cuda(
            cudaMemcpyAsync(piece, from + at, length, cudaMemcpyDeviceToHost, cudaStreamPerThread),
            operation);
        check_cuda(cudaStreamSynchronize(cudaStreamPerThread), operation);
        std::memcpy(to + at, piece, length);
      }
    });
  }

  void transfer(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                std::string_view operation) {
    if (bytes > 0) check_cuda(cudaMemcpyAsync(to, from, bytes, kind, queue_), operation);
  }

  int number_ = 0;
  std::size_t capacity_ = 0;
  cudaStream_t queue_ = nullptr;
  Owned<cudaStream_t, cudaStreamDestroy> own_queue_;
  Owned<cudaMemPool_t, cudaMemPoolDestroy> pool_;
  Pinned mailbox_, staging_;
  std::mutex staging_mutex_;

  // The last small block is kept, since the pool's two calls take a fifth of a small reduction.
  static constexpr std::size_t largest_spare = 1 << 20;
  struct Spare {
    void* memory;
    std::size_t bytes;
  } spare_{};
  std::mutex spare_mutex_;
};

}  // namespace

void check_cuda(cudaError_t status, std::string_view operation) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would report this failure as its own
  if (status == cudaErrorMemoryAllocation) {
    throw OutOfMemory(fmt::format("the GPU ran out of memory in {}", operation));
  }
  throw BackendError(fmt::format("CUDA failed in {}: {}", operation, cudaGetErrorString(status)));
}

std::shared_ptr<Device> make_cuda_device(const CudaOptions& options) {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess) {
    throw BackendError(fmt::format(
        "CUDA is not available: {}",
        status == cudaErrorInsufficientDriver
            ? fmt::format("there is no NVIDIA driver for CUDA {} or later", CUDART_VERSION / 1000)
            : cudaGetErrorString(status)));
  }

  int number = 0;
  check_cuda(options.queue ? cudaStreamGetDevice(*options.queue, &number) : cudaGetDevice(&number),
             "choosing a GPU");
  if (options.gpu && options.queue && *options.gpu != number) {
    throw ArgumentError(fmt::format("the queue is on GPU {}, not on GPU {}", number, *options.gpu));
  }
  number = options.gpu.value_or(number);
  if (number < 0 || number >= count) {
    throw BackendError(fmt::format("there is no GPU {}; they go from 0 to {}", number, count - 1));
  }
  return std::make_shared<CudaDevice>(number, options.queue);
}

}  // namespace rill::detail
