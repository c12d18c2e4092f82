#pragma once

#include <rill/streams/cuda/launch.hpp>

namespace rill::detail::on_cuda {

/// Collects a warp's values for the Push of this number in shared memory, and then writes them in
/// whole lines. Lanes that each store a few words of their own take a trip to the cache for each.
template <std::size_t Number, class T, int Items>
class Outbox {
 public:
  static constexpr std::size_t number = Number;

  /// For the places from `first` to `end` of a stream.
  __device__ Outbox(void* stream, std::int64_t first, std::int64_t end)
      : stream_(static_cast<T*>(stream)), first_(first), count_(end - first) {}

  /// What the lanes are to take for the stream. If they have too many values, it is the stream.
  __device__ void* destination() const {
    return is_used() ? reinterpret_cast<T*>(words()) - first_ : stream_;
  }

  __device__ void send() const {
    if (!is_used()) return;
    auto* to = reinterpret_cast<Word*>(stream_ + first_);
    const int length = static_cast<int>(count_ * sizeof(T) / sizeof(Word));
    for (int at = threadIdx.x % warp_lanes; at < length; at += warp_lanes) to[at] = words()[at];
  }

 private:
  using Word = std::uint32_t;

  /// Values that are aligned for wider stores are quick as they are. Three boxes of this size leave
  /// room for the kernel's cache.
  static constexpr bool suits = Number < 3 && alignof(T) >= sizeof(Word) && alignof(T) < 16;
  static constexpr int bytes = std::min<std::size_t>(2048, 5 * warp_lanes * Items * sizeof(T));

  __device__ bool is_used() const { return suits && count_ <= int{bytes / sizeof(T)}; }

  __device__ static Word* words() {
    alignas(16) __shared__ Word boxes[heavy_threads / warp_lanes][bytes / sizeof(Word)];
    return boxes[threadIdx.x / warp_lanes];
  }

  T* stream_;
  std::int64_t first_, count_;
};

}  // namespace rill::detail::on_cuda
