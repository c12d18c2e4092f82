#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct CUstream_st;  // NOLINT(readability-identifier-naming): what a cudaStream_t points to

namespace rill {

enum class Backend : std::uint8_t { cpu, cuda };

struct CudaOptions {
  /// By CUDA's numbering. The default is the queue's, or else this thread's current one.
  std::optional<int> gpu = std::nullopt;
  /// Your own `cudaStream_t` to run on, which must outlive the context and its streams.
  std::optional<CUstream_st*> queue = std::nullopt;
};

namespace detail {

/// Counts the bytes that buffers hold.
class Usage {
 public:
  void add(std::size_t bytes) {
    const std::size_t now = bytes_ += bytes;
    for (std::size_t peak = peak_; peak < now && !peak_.compare_exchange_weak(peak, now);) {
    }
  }
  void remove(std::size_t bytes) { bytes_ -= bytes; }

  std::size_t bytes() const { return bytes_; }
  std::size_t take_peak() { return peak_.exchange(bytes_); }

 private:
  std::atomic<std::size_t> bytes_ = 0, peak_ = 0;
};

/// What a back end provides: pooled memory and one queue, which runs its work in order.
/// `operation` names the caller in the exception that a failure becomes.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  virtual Backend backend() const = 0;
  virtual std::string name() const = 0;
  /// Null on the CPU.
  virtual CUstream_st* queue() const = 0;

  /// These two bracket an operation: they make the GPU current, and name the range for a profiler.
  /// `leave` takes what `enter` returned.
  virtual int enter(std::string_view operation) = 0;
  virtual void leave(int outer) noexcept = 0;

  /// Whether kernels can use the memory there, as far as that can be known.
  virtual bool can_reach(const void* memory) const = 0;

  virtual void* allocate(std::size_t bytes) = 0;
  /// Work that is already queued may still use the memory.
  virtual void release(void* memory, std::size_t bytes) noexcept = 0;
  virtual void trim() = 0;
  virtual std::size_t available_bytes() const = 0;

  /// Returns as soon as `from` may be changed.
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  /// Waits for the queue.
  virtual void download(void* to, const void* from, std::size_t bytes,
                        std::string_view operation) = 0;
  /// Gives `produce` a place where queued work can put a small result, waits, and copies that out.
  virtual void receive(void* to, std::size_t bytes, std::string_view operation,
                       const std::function<void(void*)>& produce) = 0;
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void wait(std::string_view operation) = 0;

  Usage usage;
  /// Whether nobody asked for this back end by name, so that the CPU may stand in for it.
  bool was_chosen_for_user = false;
};

/// One operation on a device, until the end of the scope.
class Operation {
 public:
  Operation(Device& device, std::string_view name) : device_(&device), outer_(device.enter(name)) {}
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;
  ~Operation() { device_->leave(outer_); }

 private:
  Device* device_;
  int outer_;
};

/// The one CPU device, which is never destroyed, so that streams may outlive `main`.
std::shared_ptr<Device> cpu_device();

/// Starts CUDA and makes a new queue and pool. Throws BackendError with the reason it cannot.
std::shared_ptr<Device> make_cuda_device(const CudaOptions& options);

}  // namespace detail
}  // namespace rill
