#pragma once

#include <rill/runtime/buffer.hpp>

#include <algorithm>
#include <initializer_list>
#include <span>
#include <type_traits>

namespace rill {

/// A contiguous host array of fixed size. Unlike `std::vector` it comes from the CPU back end's
/// pool, so a large one is on huge pages and a CPU stream becomes one without a copy.
template <class T>
class Array {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  Array() : Array(0) {}

  /// The values are unset.
  explicit Array(std::size_t size)
      : buffer_(Context(Backend::cpu), detail::bytes_of<T>(static_cast<std::int64_t>(size))),
        size_(size) {}

  explicit Array(std::span<const T> values) : Array(values.size()) {
    std::ranges::copy(values, data());
  }

  Array(std::initializer_list<T> values) : Array(std::span(values)) {}

  /// Takes over host memory that starts with `size` values.
  Array(detail::Buffer buffer, std::size_t size) : buffer_(std::move(buffer)), size_(size) {}

  Array(const Array& other) : Array(std::span(other.data(), other.size())) {}
  Array(Array&& other) noexcept : Array(std::move(other.buffer_), std::exchange(other.size_, 0)) {}
  ~Array() = default;

  Array& operator=(Array other) noexcept {
    buffer_ = std::move(other.buffer_);
    size_ = other.size_;
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  T* data() { return buffer_.as<T>(); }
  const T* data() const { return buffer_.as<T>(); }
  T* begin() { return data(); }
  const T* begin() const { return data(); }
  T* end() { return data() + size_; }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t at) { return data()[at]; }
  const T& operator[](std::size_t at) const { return data()[at]; }

  bool operator==(const Array& other) const { return std::ranges::equal(*this, other); }

 private:
  detail::Buffer buffer_;
  std::size_t size_;
};

}  // namespace rill
