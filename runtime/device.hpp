#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace rill {

enum class Backend : std::uint8_t { cpu, cuda };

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
  /// The `cudaStream_t`; null on the CPU.
  virtual void* queue() const = 0;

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
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void wait(std::string_view operation) = 0;

  Usage usage;
};

/// The one CPU device, which is never destroyed, so that streams may outlive `main`.
std::shared_ptr<Device> cpu_device();

/// Starts CUDA and makes a new queue and pool. Throws BackendError with the reason it cannot.
std::shared_ptr<Device> make_cuda_device();

}  // namespace detail
}  // namespace rill
