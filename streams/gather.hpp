#pragma once

#include <rill/streams/view.hpp>

#include <algorithm>
#include <cassert>

namespace rill {

/// A kernel parameter that reads a stream anywhere. Each index is clamped to the stream's edge.
template <class T>
class Gather {
 public:
  explicit Gather(const View<const T>& stream) : data_(stream.data()), shape_(stream.shape()) {}

  RILL_KERNEL const Shape& shape() const { return shape_; }

  /// By place in row-major order.
  RILL_KERNEL const T& operator()(std::int64_t linear) const {
    return data_[clamped(linear, shape_.size())];
  }

  RILL_KERNEL const T& operator()(std::int64_t y, std::int64_t x) const {
    return data_[clamped(y, shape_.y) * shape_.x + clamped(x, shape_.x)];
  }

 private:
  RILL_KERNEL static std::int64_t clamped(std::int64_t at, std::int64_t extent) {
    return std::max<std::int64_t>(0, std::min(at, extent - 1));
  }

  const T* data_;
  Shape shape_;
};

/// The unchecked form of Gather, for hot code; debug builds do check it. It indexes in row-major
/// order. Several can be passed together as members of a constant.
template <class T>
class Table {
 public:
  template <StreamLike S>
  Table(const S& stream) : data_(stream.data()), size_(stream.size()) {}

  RILL_KERNEL std::int64_t size() const { return size_; }

  RILL_KERNEL const T& operator[](std::int64_t at) const {
    assert(at >= 0 && at < size_);
    return data_[at];
  }

 private:
  const T* data_;
  std::int64_t size_;
};

}  // namespace rill
