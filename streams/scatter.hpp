#pragma once

#include <rill/streams/view.hpp>

#include <cassert>

#ifdef __CUDACC__
#include <cuda/atomic>
#endif
#include <atomic>

namespace rill {

/// A kernel parameter that writes a stream anywhere, by place in row-major order. Only debug
/// builds check the place. An element that several invocations use needs the atomic functions,
/// which take integers of 32 or 64 bits.
template <class T>
class Scatter {
 public:
  RILL_KERNEL Scatter(T* data, std::int64_t size, bool writes)
      : data_(data), size_(size), writes_(writes) {}

  RILL_KERNEL std::int64_t size() const { return size_; }

  RILL_KERNEL const T& load(std::int64_t at) const { return element(at); }

  RILL_KERNEL void store(std::int64_t at, const T& value) const {
    if (writes_) element(at) = value;
  }

  /// A `store`, if the condition holds, of a value that will not be read soon. On the GPU it spares
  /// the cache what others need, and is no branch, so the loads of later stores need not wait.
  RILL_KERNEL void deliver(std::int64_t at, const T& value, bool condition = true) const {
    static_assert(alignof(T) >= sizeof(std::uint32_t));
#ifdef __CUDA_ARCH__
    assert(!condition || (at >= 0 && at < size_));
    std::uint32_t words[sizeof(T) / sizeof(std::uint32_t)];
    memcpy(words, &value, sizeof(T));
    auto* const to = reinterpret_cast<std::uint32_t*>(data_ + at);
    const int stores = condition && writes_ ? 1 : 0;
    RILL_UNROLL
    for (std::size_t word = 0; word < std::size(words); word += alignof(T) < 16 ? 1 : 4) {
      if constexpr (alignof(T) < 16) {
        asm volatile("{ .reg .pred p; setp.ne.s32 p, %0, 0; @p st.global.cs.b32 [%1], %2; }"
                     :
                     : "r"(stores), "l"(to + word), "r"(words[word])
                     : "memory");
      } else {
        asm volatile(
            "{ .reg .pred p; setp.ne.s32 p, %0, 0; @p st.global.cs.v4.b32 [%1], {%2,%3,%4,%5}; }"
            :
            : "r"(stores), "l"(to + word), "r"(words[word]), "r"(words[word + 1]),
              "r"(words[word + 2]), "r"(words[word + 3])
            : "memory");
      }
    }
#else
    if (condition) store(at, value);
#endif
  }

  RILL_KERNEL T atomic_load(std::int64_t at) const { return atomic(at).load(relaxed); }

  RILL_KERNEL void atomic_store(std::int64_t at, T value) const {
    if (writes_) atomic(at).store(value, relaxed);
  }

  /// Returns the value from before.
  RILL_KERNEL T atomic_add(std::int64_t at, T value) const {
    return writes_ ? atomic(at).fetch_add(value, relaxed) : atomic_load(at);
  }

  /// Stores the value only if the element is `expected`. Returns the value from before.
  RILL_KERNEL T atomic_replace(std::int64_t at, T expected, T value) const {
    if (!writes_) return atomic_load(at);
    atomic(at).compare_exchange_strong(expected, value, relaxed);
    return expected;
  }

  /// Returns the value from before.
  RILL_KERNEL T atomic_min(std::int64_t at, T value) const {
    if (!writes_) return atomic_load(at);
#ifdef __CUDA_ARCH__
    return atomic(at).fetch_min(value, relaxed);
#else
    T before = atomic_load(at);
    while (value < before && !atomic(at).compare_exchange_weak(before, value, relaxed)) {
    }
    return before;
#endif
  }

 private:
#ifdef __CUDA_ARCH__
  using Atomic = cuda::atomic_ref<T, cuda::thread_scope_device>;
  static constexpr auto relaxed = cuda::memory_order_relaxed;
#else
  using Atomic = std::atomic_ref<T>;
  static constexpr auto relaxed = std::memory_order_relaxed;
#endif

  RILL_KERNEL T& element(std::int64_t at) const {
    assert(at >= 0 && at < size_);
    return data_[at];
  }

  RILL_KERNEL auto atomic(std::int64_t at) const { return Atomic(element(at)); }

  T* data_;
  std::int64_t size_;
  bool writes_;  // false while a kernel with a Push is only being counted
};

}  // namespace rill
