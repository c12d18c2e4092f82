#pragma once

#include <rill/runtime/array.hpp>
#include <rill/runtime/buffer.hpp>
#include <rill/runtime/tally.hpp>
#include <rill/streams/region.hpp>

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

  /// Two to four extents, slowest first.
  template <std::integral... Extents>
    requires(sizeof...(Extents) > 1)
  explicit Stream(Extents... extents) : Stream(Shape(static_cast<std::int64_t>(extents)...)) {}

  /// The values are unset.
  explicit Stream(const Shape& shape, Context context = Context::current())
      : context_(std::move(context)), shape_(shape) {
    if (empty()) return;
    buffer_ = std::make_shared<detail::Buffer>(context_, detail::bytes_of<T>(size()));
  }

  // NOLINTNEXTLINE(performance-move-constructor-init): `other` keeps its context
  Stream(Stream&& other) noexcept : context_(other.context_) { *this = std::move(other); }

  /// `other` is left empty, and usable.
  Stream& operator=(Stream&& other) noexcept {
    context_ = other.context_;
    buffer_ = std::exchange(other.buffer_, nullptr);
    shape_ = std::exchange(other.shape_, {});
    return *this;
  }

  ~Stream() = default;

  const Context& context() const { return context_; }
  const Shape& shape() const { return shape_; }
  Strides strides() const { return Strides::dense(shape_); }
  std::int64_t size() const { return shape_.size(); }
  bool empty() const { return size() == 0; }
  /// On CUDA, a device pointer.
  T* data() { return buffer_ ? buffer_->as<T>() : nullptr; }
  const T* data() const { return buffer_ ? buffer_->as<T>() : nullptr; }
  std::shared_ptr<const void> owner() const { return buffer_; }

  /// See `View::domain`.
  View<T> domain(const Corner& low, const Corner& high) { return View<T>(*this).domain(low, high); }
  View<const T> domain(const Corner& low, const Corner& high) const {
    return View<const T>(*this).domain(low, high);
  }

  /// How many elements fit without moving.
  std::int64_t capacity() const {
    return buffer_ ? static_cast<std::int64_t>(buffer_->bytes() / sizeof(T)) : 0;
  }

  /// Makes the stream one-dimensional, keeping its values; new ones are unset. Past its capacity
  /// it moves, with room to spare, and leaves its views behind with the old memory.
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
    Stream copy(new_capacity, context_);
    const detail::Region own = detail::region_of(*this);
    detail::copy_region("copy", own, own.packed_at(context_, copy.data()));
    copy.shape_ = shape;
    return copy;
  }

  Context context_;
  std::shared_ptr<detail::Buffer> buffer_;
  Shape shape_;
};

namespace detail {

template <class S, class Host>
Region host_region(std::string_view operation, const S& stream, const Host& host,
                   const Context& cpu) {
  static_assert(std::is_same_v<ElementOf<S>, std::ranges::range_value_t<Host>>,
                "the stream and the host range must have the same element type");
  if (std::ranges::ssize(host) != stream.size()) {
    throw ArgumentError(std::string(operation) + ": the stream has " +
                        std::to_string(stream.size()) + " elements, but the host range has " +
                        std::to_string(std::ranges::size(host)));
  }
  return region_of(stream).packed_at(cpu, std::ranges::data(host));
}

template <class S>
concept Writable =
    StreamLike<S> && std::is_same_v<decltype(std::declval<S&>().data()), ElementOf<S>*>;

}  // namespace detail

/// Copies from the host to the stream. The range may be changed as soon as this returns.
template <detail::Writable S, std::ranges::contiguous_range Host>
void streamRead(S&& stream, const Host& host) {
  const Context cpu(Backend::cpu);
  detail::copy_region("streamRead", detail::host_region("streamRead", stream, host, cpu),
                      detail::region_of(stream));
}

/// Waits for the work queued so far, then copies from the stream to the host.
template <StreamLike S, std::ranges::contiguous_range Host>
  requires std::ranges::output_range<Host, std::ranges::range_value_t<Host>>
void streamWrite(const S& stream, Host&& host) {
  const Context cpu(Backend::cpu);
  detail::copy_region("streamWrite", detail::region_of(stream),
                      detail::host_region("streamWrite", stream, host, cpu));
}

/// Copies between streams of one shape that do not overlap. They may be in different contexts.
template <StreamLike From, detail::Writable To>
void copy_stream(const From& from, To&& to) {
  static_assert(std::is_same_v<ElementOf<From>, ElementOf<To>>,
                "the streams must have the same element type");
  if (from.shape() != to.shape()) {
    throw ArgumentError("copy_stream: the shapes are " + shape_text(from.shape()) + " and " +
                        shape_text(to.shape()));
  }
  if (detail::overlap(detail::region_of(from), detail::region_of(to))) {
    throw ArgumentError("copy_stream: the streams overlap");
  }
  detail::copy_region("copy_stream", detail::region_of(from), detail::region_of(to));
}

/// Exchanges memory, shape and context. No element is moved.
template <class T>
void streamSwap(Stream<T>& a, Stream<T>& b) noexcept {
  std::swap(a, b);
}

template <class S>
auto streamSize(const S& stream) -> std::remove_cvref_t<decltype(stream.shape())> {
  return stream.shape();
}

/// A new one-dimensional stream with a host range's values.
template <std::ranges::contiguous_range Host>
auto to_stream(const Host& host, const Context& context = Context::current()) {
  Stream<std::ranges::range_value_t<Host>> stream(std::ranges::ssize(host), context);
  streamRead(stream, host);
  return stream;
}

template <StreamLike S>
std::vector<ElementOf<S>> to_vector(const S& stream) {
  // A vector of bools is not contiguous.
  using T = ElementOf<S>;
  std::conditional_t<std::is_same_v<T, bool>, Array<T>, std::vector<T>> host(stream.size());
  streamWrite(stream, host);
  if constexpr (std::is_same_v<T, bool>)
    return {host.begin(), host.end()};
  else
    return host;
}

template <class T>
Array<T> Stream<T>::to_array() && {
  const Stream taken = std::move(*this);
  const auto count = static_cast<std::size_t>(taken.size());
  if (taken.context().backend() == Backend::cpu && taken.buffer_.use_count() == 1) {
    return {std::move(*taken.buffer_), count};
  }
  Array<T> host(count);
  streamWrite(taken, host);
  return host;
}

}  // namespace rill
