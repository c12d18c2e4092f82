#pragma once

// Inputs that are not plain streams.

#include <rill/runtime/vector.hpp>
#include <rill/streams/view.hpp>

namespace rill {

/// An input that takes no memory: each element is `generator(index)`.
template <class Generator>
class Generated {
 public:
  using value_type = std::invoke_result_t<const Generator&, Index>;

  Generated(const Shape& shape, const Generator& generator)
      : shape_(shape), generator_(generator) {}

  const Shape& shape() const { return shape_; }
  std::int64_t size() const { return shape_.size(); }
  const Generator& generator() const { return generator_; }

 private:
  Shape shape_;
  Generator generator_;
};

/// An input that may be resized at any ratio.
template <class Inner>
struct Resized {
  using value_type = ElementOf<Inner>;
  Inner source;
};

namespace detail {

template <class S>
constexpr bool is_virtual = false;
template <class Generator>
constexpr bool is_virtual<Generated<Generator>> = true;
template <class Inner>
constexpr bool is_virtual<Resized<Inner>> = true;

template <class T>
struct Constant {
  T value;
  RILL_KERNEL T operator()(Index /*at*/) const { return value; }
};

template <class T>
RILL_KERNEL T ramp_value(T start, T end, std::int64_t at, std::int64_t count) {
  if constexpr (std::is_integral_v<T>) {
    // In two parts, so that a whole step stays exact past 53 bits.
    const auto rise = static_cast<std::int64_t>(static_cast<std::uint64_t>(end) -
                                                static_cast<std::uint64_t>(start));
    const double part =
        static_cast<double>(at) * static_cast<double>(rise % count) / static_cast<double>(count);
    return static_cast<T>(start + at * (rise / count) + static_cast<std::int64_t>(part));
  } else if constexpr (std::is_arithmetic_v<T>) {
    const double rise = static_cast<double>(end) - static_cast<double>(start);
    return static_cast<T>(static_cast<double>(start) +
                          static_cast<double>(at) * rise / static_cast<double>(count));
  } else {
    for (int c = 0; c < T::length(); ++c) start[c] = ramp_value(start[c], end[c], at, count);
    return start;
  }
}

template <class T>
struct Ramp {
  T start, end;
  std::int64_t count;
  RILL_KERNEL T operator()(Index at) const { return ramp_value(start, end, at.x, count); }
};

template <class T>
struct PlaneRamp {
  glm::vec<2, T> start, end;
  std::int64_t rows, columns;
  RILL_KERNEL glm::vec<2, T> operator()(Index at) const {
    return {ramp_value(start.x, end.x, at.x, columns), ramp_value(start.y, end.y, at.y, rows)};
  }
};

}  // namespace detail

/// Anything that can be a kernel's input.
template <class S>
concept Source = StreamLike<S> || detail::is_virtual<std::remove_cvref_t<S>>;

/// One value throughout a shape.
template <class T>
Generated<detail::Constant<T>> constant(const Shape& shape, const T& value) {
  return {shape, {value}};
}

/// Brook's iterator: element i is start + i (end - start) / count, so `end` itself is left out. The
/// values are numbers or GLM vectors.
template <class Start, class End, class T = std::common_type_t<Start, End>>
Generated<detail::Ramp<T>> ramp(std::int64_t count, const Start& start, const End& end) {
  return {count, {static_cast<T>(start), static_cast<T>(end), count}};
}

/// In two dimensions, x follows the columns and y the rows.
template <class T>
Generated<detail::PlaneRamp<T>> ramp(std::int64_t rows, std::int64_t columns,
                                     const glm::vec<2, T>& start, const glm::vec<2, T>& end) {
  return {{rows, columns}, {start, end, rows, columns}};
}

/// Lets `run` stretch or thin an input at a ratio that is not whole.
template <Source S>
auto resized(const S& source) {
  if constexpr (StreamLike<S>) {
    return Resized<View<const ElementOf<S>>>{source};
  } else {
    return Resized<S>{source};
  }
}

}  // namespace rill
