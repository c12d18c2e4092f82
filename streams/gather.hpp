#pragma once

#include <rill/streams/view.hpp>

#include <algorithm>
#include <cassert>

namespace rill {

/// A kernel parameter that reads a stream anywhere. It takes two to four indices, slowest first, or
/// one place in row-major order.
template <class T>
class Gather {
 public:
  Gather(const T* data, const Shape& shape, const Strides& strides)
      : data_(data), shape_(shape), strides_(strides), is_dense_(strides.are_dense(shape)) {}

  RILL_KERNEL const Shape& shape() const { return shape_; }

  /// Clamps each index to the stream's edge.
  template <std::integral... Indices>
  RILL_KERNEL const T& operator()(Indices... indices) const {
    return element<true>(static_cast<std::int64_t>(indices)...);
  }

  /// For hot code whose indices are known to be in range. Only debug builds check them.
  template <std::integral... Indices>
  RILL_KERNEL const T& unchecked(Indices... indices) const {
    return element<false>(static_cast<std::int64_t>(indices)...);
  }

 private:
  template <bool Clamps>
  RILL_KERNEL static std::int64_t within(std::int64_t at, std::int64_t extent) {
    assert(Clamps || (at >= 0 && at < extent));
    // One comparison, whose branch the CPU predicts.
    if (!Clamps || static_cast<std::uint64_t>(at) < static_cast<std::uint64_t>(extent)) [[likely]] {
      return at;
    }
    return at < 0 ? 0 : extent - 1;
  }

  template <bool Clamps>
  RILL_KERNEL const T& element(std::int64_t linear) const {
    const std::int64_t place = within<Clamps>(linear, shape_.size());
    return data_[is_dense_ ? place : strides_.offset(shape_.index(place))];
  }

  template <bool Clamps>
  RILL_KERNEL const T& element(std::int64_t y, std::int64_t x) const {
    return data_[within<Clamps>(y, shape_.y) * strides_.y + within<Clamps>(x, shape_.x)];
  }

  template <bool Clamps>
  RILL_KERNEL const T& element(std::int64_t z, std::int64_t y, std::int64_t x) const {
    return (&element<Clamps>(y, x))[within<Clamps>(z, shape_.z) * strides_.z];
  }

  template <bool Clamps>
  RILL_KERNEL const T& element(std::int64_t w, std::int64_t z, std::int64_t y,
                               std::int64_t x) const {
    return (&element<Clamps>(z, y, x))[within<Clamps>(w, shape_.w) * strides_.w];
  }

  const T* data_;
  Shape shape_;
  Strides strides_;
  bool is_dense_;
};

namespace detail::inline RILL_MODE {

struct Compiler {
#ifdef __CUDACC__
  static constexpr bool has_cuda = true;
#else
  static constexpr bool has_cuda = false;
#endif
};

}  // namespace detail::inline RILL_MODE

/// A lighter Gather, by place in row-major order, which only debug builds check. Several can be
/// passed together as members of a constant.
template <class T>
class Table {
 public:
  Table(const T* data, std::int64_t size) : data_(data), size_(size) {}

  /// `run` cannot see into a constant, so this throws for a stream that it would have to copy.
  template <StreamLike S, class Compiler = detail::Compiler>
  Table(const S& stream) : Table(stream.data(), stream.size()) {
    detail::require_dense("Table", stream);
    if (!Compiler::has_cuda && stream.context().backend() == Backend::cuda) {
      throw BackendError(
          "Table: the stream is on the GPU, but this file is not in rill_kernel_sources");
    }
  }

  /// A temporary stream would be gone before the kernel ran.
  template <StreamLike S>
    requires requires(S stream) { stream.capacity(); }
  Table(const S&& stream) = delete;

  RILL_KERNEL std::int64_t size() const { return size_; }

  RILL_KERNEL const T& operator[](std::int64_t at) const {
    assert(at >= 0 && at < size_);
    return data_[at];
  }

  /// Lets the CPU start to fetch an element, which need not exist. A GPU hides the wait by itself.
  RILL_KERNEL void prefetch([[maybe_unused]] std::int64_t at) const {
#ifndef __CUDA_ARCH__
    __builtin_prefetch(data_ + at);
    asm volatile("");  // or GCC drops a loop that does nothing else
#endif
  }

 private:
  const T* data_;
  std::int64_t size_;
};

/// An input parameter that also gives the element's place in its own stream, which differs from the
/// invocation's if the input is resized.
template <class T>
struct Indexed {
  T value;
  Index index;
};

}  // namespace rill
