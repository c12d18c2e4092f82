#pragma once

#include <rill/runtime/array.hpp>
#include <rill/runtime/buffer.hpp>
#include <rill/runtime/tally.hpp>
#include <rill/streams/view.hpp>

#include <ranges>
#include <vector>

namespace rill {

/// An array of one to four dimensions in a context's memory. It is moved, never copied by accident.
template <class T>
class Stream {
  static_assert(std::is_trivially_copyable_v<T>, "a stream's elements must be trivially copyable");

 public:
  using value_type = T;

  Stream() : Stream(Shape()) {}
  Stream(std::int64_t rows, std::int64_t columns) : Stream(Shape(rows, columns)) {}

  /// The values are unset.
  explicit Stream(const Shape& shape, Context context = Context::current())
      : buffer_(std::move(context), detail::bytes_of<T>(shape.size())), shape_(shape) {}

  Stream(Stream&& other) noexcept
      : buffer_(std::move(other.buffer_)), shape_(std::exchange(other.shape_, {})) {}

  Stream& operator=(Stream&& other) noexcept {
    buffer_ = std::move(other.buffer_);
    shape_ = std::exchange(other.shape_, {});
    return *this;
  }

  ~Stream() = default;

  const Context& context() const { return buffer_.context(); }
  const Shape& shape() const { return shape_; }
  std::int64_t size() const { return shape_.size(); }
  bool empty() const { return size() == 0; }
  /// On CUDA, a device pointer.
  T* data() { return buffer_.as<T>(); }
  const T* data() const { return buffer_.as<T>(); }

  /// How many elements fit without moving.
  std::int64_t capacity() const { return static_cast<std::int64_t>(buffer_.bytes() / sizeof(T)); }

  /// Makes the stream one-dimensional, keeping its values; new ones are unset. Past its capacity
  /// it moves, with room to spare, and views of it dangle.
  void resize(std::int64_t new_size) {
    const Shape shape(new_size);
    if (new_size > capacity()) *this = grown(new_size);
    shape_ = shape;
  }

  Stream clone() const { return copied(shape_, size()); }

  /// A copy that is resized to `new_size`, which is no less than `size()`.
  Stream grown(std::int64_t new_size) const { return copied(new_size, new_size + size() / 2); }

  /// Moves the values to the host and leaves the stream empty. On the CPU nothing is copied.
  Array<T> to_array() &&;

 private:
  Stream copied(const Shape& shape, std::int64_t new_capacity) const {
    Stream copy(new_capacity, context());
    context().device().copy(copy.data(), data(), detail::bytes_of<T>(size()));
    copy.shape_ = shape;
    return copy;
  }

  detail::Buffer buffer_;
  Shape shape_;
};

namespace detail {

template <class S, class Host>
std::size_t transfer_bytes(std::string_view operation, const S& stream, const Host& host) {
  static_assert(std::is_same_v<ElementOf<S>, std::ranges::range_value_t<Host>>,
                "the stream and the host range must have the same element type");
  if (std::ranges::ssize(host) != stream.size()) {
    throw ArgumentError(std::string(operation) + ": the stream has " +
                        std::to_string(stream.size()) + " elements, but the host range has " +
                        std::to_string(std::ranges::size(host)));
  }
  return bytes_of<ElementOf<S>>(stream.size());
}

}  // namespace detail

/// Copies from the host to the stream. The range may be changed as soon as this returns.
template <StreamLike S, std::ranges::contiguous_range Host>
void streamRead(S&& stream, const Host& host) {
  const std::size_t bytes = detail::transfer_bytes("streamRead", stream, host);
  detail::tallied(stream.context(), "streamRead", stream.size(), [&] {
    stream.context().device().upload(stream.data(), std::ranges::data(host), bytes);
  });
}

/// Waits for the work queued so far, then copies from the stream to the host.
template <StreamLike S, std::ranges::contiguous_range Host>
void streamWrite(const S& stream, Host&& host) {
  const std::size_t bytes = detail::transfer_bytes("streamWrite", stream, host);
  detail::tallied(stream.context(), "streamWrite", stream.size(), [&] {
    stream.context().device().download(std::ranges::data(host), stream.data(), bytes,
                                       "streamWrite");
  });
}

/// Exchanges memory, shape and context. No element is moved.
template <class T>
void streamSwap(Stream<T>& a, Stream<T>& b) noexcept {
  std::swap(a, b);
}

Shape streamSize(const StreamLike auto& stream) { return stream.shape(); }

/// A new one-dimensional stream with a host range's values.
template <std::ranges::contiguous_range Host>
auto to_stream(const Host& host, const Context& context = Context::current()) {
  Stream<std::ranges::range_value_t<Host>> stream(std::ranges::ssize(host), context);
  streamRead(stream, host);
  return stream;
}

template <StreamLike S>
std::vector<ElementOf<S>> to_vector(const S& stream) {
  std::vector<ElementOf<S>> host(stream.size());
  streamWrite(stream, host);
  return host;
}

template <class T>
Array<T> Stream<T>::to_array() && {
  Stream taken = std::move(*this);
  const auto count = static_cast<std::size_t>(taken.size());
  if (taken.context().backend() == Backend::cpu) return {std::move(taken.buffer_), count};
  Array<T> host(count);
  streamWrite(taken, host);
  return host;
}

}  // namespace rill
