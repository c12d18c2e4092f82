#pragma once

#include <rill/runtime/context.hpp>
#include <rill/runtime/error.hpp>
#include <rill/streams/shape.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace rill {

/// A stream or a view of one.
template <class S>
concept StreamLike = requires(S& stream) {
  { stream.context() } -> std::convertible_to<Context>;
  { stream.shape() } -> std::convertible_to<Shape>;
  stream.data();
};

template <StreamLike S>
using ElementOf = typename std::remove_cvref_t<S>::value_type;

/// Row-major elements in a context's memory, usable wherever a stream of fixed size is. It owns
/// nothing: the memory must outlive it. A `View<const T>` cannot be written through.
template <class T>
class View {
 public:
  using value_type = std::remove_const_t<T>;

  View(Context context, T* data, const Shape& shape)
      : context_(std::move(context)), data_(data), shape_(shape) {}

  template <StreamLike S>
    requires std::convertible_to<decltype(std::declval<S&>().data()), T*>
  View(S& stream) : View(stream.context(), stream.data(), stream.shape()) {}

  const Context& context() const { return context_; }
  const Shape& shape() const { return shape_; }
  std::int64_t size() const { return shape_.size(); }
  /// On CUDA, a device pointer.
  T* data() const { return data_; }

 private:
  Context context_;
  T* data_;
  Shape shape_;
};

/// The elements from `begin` up to `end` in row-major order, as a one-dimensional view.
template <StreamLike S>
auto slice(S& stream, std::int64_t begin, std::int64_t end) {
  if (begin < 0 || begin > end || end > stream.size()) {
    throw ArgumentError("slice: " + std::to_string(begin) + " to " + std::to_string(end) +
                        " is not within a stream of " + std::to_string(stream.size()));
  }
  return View(stream.context(), stream.data() + begin, end - begin);
}

}  // namespace rill
