#pragma once

#include <rill/runtime/device.hpp>

#include <optional>

namespace rill {

/// "cpu" or "cuda".
std::string_view backend_name(Backend backend);

/// The back end that RILL_BACKEND asks for, if any. Throws ArgumentError for an unknown name.
std::optional<Backend> requested_backend();

/// Where streams live and kernels run: a back end, a device, a queue and a memory pool.
/// Copies are handles to the same context, and every stream keeps its own alive.
class Context {
 public:
  /// Throws BackendError, with the reason, when the back end is missing.
  explicit Context(Backend backend);

  /// A new context on a GPU, or on a queue, of your choice.
  explicit Context(const CudaOptions& options);

  /// CUDA if it works, otherwise the CPU.
  static Context best();

  /// This thread's context: the innermost ScopedContext, else RILL_BACKEND's, else `best()`.
  static Context current();

  Backend backend() const { return device_->backend(); }
  std::string device_name() const { return device_->name(); }

  /// The `cudaStream_t` that its work is queued on. Null on the CPU.
  CUstream_st* queue() const { return device_->queue(); }

  /// Waits until all queued work is done, and throws if any of it failed.
  void wait() const { device_->wait("wait"); }

  /// The most that new streams could take now, counting what the pool holds idle.
  std::size_t available_bytes() const { return device_->available_bytes(); }

  /// The most that its streams held at once since the last call.
  std::size_t take_peak_bytes() const { return device_->usage.take_peak(); }

  /// Returns the pool's idle memory to the system.
  void trim() const { device_->trim(); }

  detail::Device& device() const { return *device_; }
  bool operator==(const Context&) const = default;

 private:
  std::shared_ptr<detail::Device> device_;
};

/// Makes a context this thread's current one until the end of the scope.
class ScopedContext {
 public:
  explicit ScopedContext(Context context);
  explicit ScopedContext(Backend backend) : ScopedContext(Context(backend)) {}
  ScopedContext(const ScopedContext&) = delete;
  ScopedContext& operator=(const ScopedContext&) = delete;
  ~ScopedContext();

 private:
  Context context_;
  const Context* outer_;
};

}  // namespace rill
