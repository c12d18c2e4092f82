#pragma once

#include <rill/runtime/vector.hpp>

#include <cmath>

namespace rill {

struct Sum {
  static constexpr bool commutative = true;

  template <class T>
  RILL_KERNEL T operator()(const T& a, const T& b) const {
    return static_cast<T>(a + b);
  }
};

struct Product {
  template <class T>
  RILL_KERNEL T operator()(const T& a, const T& b) const {
    return static_cast<T>(a * b);
  }
};

/// Keeps the later operand.
struct Assign {
  template <class T>
  RILL_KERNEL T operator()(const T& /*a*/, const T& b) const {
    return b;
  }
};

namespace detail {

template <class T>
RILL_KERNEL bool is_missing(const T& value) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::isnan(value);
  } else {
    return false;
  }
}

}  // namespace detail

/// Min and Max pass over a NaN, or the result would depend on the order of a fold.
struct Min {
  template <class T>
  RILL_KERNEL T operator()(const T& a, const T& b) const {
    return b < a || detail::is_missing(a) ? b : a;
  }

  template <int Length, class T>
  RILL_KERNEL glm::vec<Length, T> operator()(glm::vec<Length, T> a,
                                             const glm::vec<Length, T>& b) const {
    for (int c = 0; c < Length; ++c) a[c] = (*this)(a[c], b[c]);
    return a;
  }
};

struct Max {
  template <class T>
  RILL_KERNEL T operator()(const T& a, const T& b) const {
    return a < b || detail::is_missing(a) ? b : a;
  }

  template <int Length, class T>
  RILL_KERNEL glm::vec<Length, T> operator()(glm::vec<Length, T> a,
                                             const glm::vec<Length, T>& b) const {
    for (int c = 0; c < Length; ++c) a[c] = (*this)(a[c], b[c]);
    return a;
  }
};

/// An operator of `reduce` or a scan must be associative. One that also declares
/// `static constexpr bool commutative = true` lets `reduce` take its operands in any order. So do
/// Product, Min and Max for numbers, though not for matrices or for values that can tie.
template <class Operator, class T>
concept Commutative =
    Operator::commutative ||
    (std::is_arithmetic_v<T> && (std::is_same_v<Operator, Product> ||
                                 std::is_same_v<Operator, Min> || std::is_same_v<Operator, Max>));

/// A RILL_KERNEL function as a functor: `reduce(stream, Function<add>{})`.
template <auto Kernel>
struct Function {
  template <class... Values>
  RILL_KERNEL auto operator()(Values&&... values) const {
    return Kernel(static_cast<Values&&>(values)...);
  }
};

namespace detail {

/// A function's address would mean nothing on the GPU.
template <class Operator>
void require_functor() {
  static_assert(std::is_class_v<Operator>,
                "rill: pass a function as an operator by rill::Function<name>{}");
}

}  // namespace detail
}  // namespace rill
