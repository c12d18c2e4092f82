#pragma once

#include <rill/runtime/context.hpp>
#include <rill/runtime/error.hpp>

#include <limits>
#include <utility>

namespace rill::detail {

/// The size of `count` values of T. Throws for a count that is negative or overflows.
template <class T>
std::size_t bytes_of(std::int64_t count) {
  if (count < 0) throw ArgumentError("a size is negative: " + std::to_string(count));
  if (count > std::numeric_limits<std::int64_t>::max() / std::int64_t{sizeof(T)}) {
    throw SizeError("cannot allocate " + bytes_text(static_cast<double>(count) * sizeof(T)));
  }
  return static_cast<std::size_t>(count) * sizeof(T);
}

/// Uninitialised memory from a context's pool. A buffer that was moved from is empty and usable.
class Buffer {
 public:
  Buffer(Context context, std::size_t bytes)
      : context_(std::move(context)),
        data_(bytes > 0 ? context_.device().allocate(bytes) : nullptr),
        bytes_(bytes) {
    if (data_ != nullptr) context_.device().usage.add(bytes);
  }

  Buffer(Buffer&& other) noexcept : Buffer(other.context_, 0) { swap(other); }

  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }

  ~Buffer() {
    if (data_ == nullptr) return;
    context_.device().release(data_, bytes_);
    context_.device().usage.remove(bytes_);
  }

  const Context& context() const { return context_; }
  std::size_t bytes() const { return bytes_; }

  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
  }

  Context context_;
  void* data_;
  std::size_t bytes_;
};

}  // namespace rill::detail
