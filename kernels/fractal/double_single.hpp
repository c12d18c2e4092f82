#pragma once

#include <rill/runtime/compiler.hpp>

#include <cmath>

namespace rill::fractal {

/// A sum of two floats, with about 48 bits, by Dekker's and Knuth's exact sums and products.
struct DoubleSingle {
  float high, low;

  DoubleSingle() = default;
  RILL_KERNEL DoubleSingle(float leading, float rest) : high(leading), low(rest) {}
  template <class Number>
  RILL_KERNEL explicit DoubleSingle(Number value)
      : high(static_cast<float>(value)), low(static_cast<float>(value - high)) {}

  RILL_KERNEL explicit operator float() const { return high; }

  RILL_KERNEL friend DoubleSingle operator+(DoubleSingle a, DoubleSingle b) {
    const float sum = a.high + b.high;
    const float from_b = sum - a.high;
    return carried(sum, (a.high - (sum - from_b)) + (b.high - from_b) + (a.low + b.low));
  }

  RILL_KERNEL friend DoubleSingle operator-(DoubleSingle a, DoubleSingle b) {
    return a + DoubleSingle(-b.high, -b.low);
  }

  RILL_KERNEL friend DoubleSingle operator*(DoubleSingle a, DoubleSingle b) {
    const float product = a.high * b.high;
    const float lost = std::fma(a.high, b.high, -product);
    return carried(product, std::fma(a.high, b.low, std::fma(a.low, b.high, lost)));
  }

  RILL_KERNEL friend DoubleSingle fma(DoubleSingle a, DoubleSingle b, DoubleSingle c) {
    return a * b + c;
  }

 private:
  RILL_KERNEL static DoubleSingle carried(float leading, float rest) {
    const float sum = leading + rest;
    return {sum, rest - (sum - leading)};
  }
};

}  // namespace rill::fractal
