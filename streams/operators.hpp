#pragma once

#include <rill/runtime/compiler.hpp>

namespace rill {

/// An operator of `reduce` or a scan must be associative. One that also declares
/// `static constexpr bool commutative = true` lets `reduce` take its operands in any order.
template <class Operator>
concept Commutative = Operator::commutative;

struct Sum {
  static constexpr bool commutative = true;

  template <class T>
  RILL_KERNEL T operator()(const T& a, const T& b) const {
    return static_cast<T>(a + b);
  }
};

struct Product {
  static constexpr bool commutative = true;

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

struct Min {
  static constexpr bool commutative = true;

  template <class T>
  RILL_KERNEL T operator()(const T& a, const T& b) const {
    return b < a ? b : a;
  }
};

struct Max {
  static constexpr bool commutative = true;

  template <class T>
  RILL_KERNEL T operator()(const T& a, const T& b) const {
    return a < b ? b : a;
  }
};

}  // namespace rill
