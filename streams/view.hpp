#pragma once

#include <rill/runtime/context.hpp>
#include <rill/runtime/error.hpp>
#include <rill/streams/shape.hpp>

#include <concepts>
#include <memory>
#include <ranges>
#include <type_traits>
#include <utility>

namespace rill {

/// A stream or a view of one.
template <class S>
concept StreamLike = requires(S& stream) {
  { stream.context() } -> std::convertible_to<Context>;
  { stream.shape() } -> std::convertible_to<Shape>;
  { stream.strides() } -> std::convertible_to<Strides>;
  stream.data();
};

template <class S>
using ElementOf = std::remove_cvref_t<S>::value_type;

/// A box of elements in a context's memory, usable wherever a stream of fixed size is. A view of a
/// stream shares its memory and keeps it alive. A `View<const T>` cannot be written through.
template <class T>
class View {
 public:
  using value_type = std::remove_const_t<T>;

  View(Context context, T* data, const Shape& shape, const Strides& strides,
       std::shared_ptr<const void> owner = nullptr)
      : context_(std::move(context)),
        data_(data),
        shape_(shape),
        strides_(strides),
        owner_(std::move(owner)) {}

  template <StreamLike S>
    requires(!std::same_as<std::remove_cvref_t<S>, View> &&
             std::convertible_to<decltype(std::declval<S&>().data()), T*>)
  View(S&& stream)  // NOLINT(bugprone-forwarding-reference-overload): the constraint sees to it
      : View(stream.context(), stream.data(), stream.shape(), stream.strides(), stream.owner()) {}

  const Context& context() const { return context_; }
  const Shape& shape() const { return shape_; }
  const Strides& strides() const { return strides_; }
  std::int64_t size() const { return shape_.size(); }
  bool empty() const { return size() == 0; }
  /// The first element. On CUDA, a device pointer.
  T* data() const { return data_; }
  const std::shared_ptr<const void>& owner() const { return owner_; }

  /// The box from `low` up to `high`: `domain(30, 80)`, or `domain({row, column}, {row, column})`.
  /// Positions in it count from its own corner. Throws ArgumentError if it does not fit.
  View domain(const Corner& low, const Corner& high) const {
    const Shape box = detail::domain_shape(shape_, low, high);
    const auto [w, z, y, x] = low.coordinates;
    T* first = box.size() == 0 ? data_ : data_ + strides_.offset({w, z, y, x, 0});
    return {context_, first, box, strides_, owner_};
  }

 private:
  Context context_;
  T* data_;
  Shape shape_;
  Strides strides_;
  std::shared_ptr<const void> owner_;
};

template <StreamLike S>
View(S&&) -> View<std::remove_pointer_t<decltype(std::declval<S&>().data())>>;

namespace detail {

inline void require_dense(std::string_view operation, const StreamLike auto& stream) {
  if (stream.strides().are_dense(stream.shape())) return;
  throw ArgumentError(std::string(operation) + ": the domain of " + shape_text(stream.shape()) +
                      " has gaps between its rows; copy it to a stream first");
}

}  // namespace detail

/// The same elements in row-major order, in another shape of the same size.
template <StreamLike S>
auto reshaped(S&& stream, const Shape& shape) {
  detail::require_dense("reshaped", stream);
  if (shape.size() != stream.size()) {
    throw ArgumentError("reshaped: " + shape_text(stream.shape()) + " cannot become " +
                        shape_text(shape));
  }
  return View(stream.context(), stream.data(), shape, Strides::dense(shape), stream.owner());
}

/// The elements from `begin` up to `end` in row-major order, as a one-dimensional view.
template <StreamLike S>
auto slice(S&& stream, std::int64_t begin, std::int64_t end) {
  return reshaped(stream, stream.size()).domain(begin, end);
}

/// Your own row-major memory as a view, with no copy. It must outlive the work that uses it. Throws
/// ArgumentError if a GPU context cannot reach it.
template <class T>
View<T> wrap(T* data, const Shape& shape, const Context& context = Context::current()) {
  if (shape.size() > 0 && (data == nullptr || !context.device().can_reach(data))) {
    throw ArgumentError("wrap: the pointer is not to memory that this " +
                        std::string(backend_name(context.backend())) + " context can use");
  }
  return {context, data, shape, Strides::dense(shape)};
}

}  // namespace rill
