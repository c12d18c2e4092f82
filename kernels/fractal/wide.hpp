#pragma once

#include <rill/kernels/fractal/complex.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace rill::fractal {

/// A complex number with an exponent of its own, for sizes far beyond a double's.
class Wide {
 public:
  /// That of zero. The sum of a few such exponents still fits.
  static constexpr int least_exponent = -(1 << 28);

  Wide() = default;
  /// `value` times 2 to the `exponent`.
  RILL_KERNEL explicit Wide(const Complex<double>& value, int exponent = 0) {
    const int biased = std::max(biased_exponent(value.re), biased_exponent(value.im));
    digits_ = scaled(value, bias - biased);
    exponent_ = biased == 0 ? least_exponent : std::max(exponent + biased - bias, +least_exponent);
  }

  /// The larger part of these is from 1 up to 2 in size.
  RILL_KERNEL const Complex<double>& digits() const { return digits_; }
  RILL_KERNEL int exponent() const { return exponent_; }

  /// It must not be too large for a double. If it is too small, this is zero.
  RILL_KERNEL Complex<double> plain() const { return scaled(digits_, exponent_); }

  RILL_KERNEL friend Wide operator+(const Wide& a, const Wide& b) {
    const int exponent = std::max(a.exponent_, b.exponent_);
    return Wide(a.over(exponent) + b.over(exponent), exponent);
  }

  RILL_KERNEL friend Wide operator*(const Wide& a, const Wide& b) {
    return Wide(multiply_add(a.digits_, b.digits_, {0, 0}), a.exponent_ + b.exponent_);
  }

  RILL_KERNEL friend Wide multiply_add(const Wide& a, const Wide& b, const Wide& c) {
    const int product = a.exponent_ + b.exponent_;
    const int exponent = std::max(product, c.exponent_);
    return Wide(multiply_add(scaled(a.digits_, product - exponent), b.digits_, c.over(exponent)),
                exponent);
  }

  /// As vectors.
  RILL_KERNEL friend Wide dot(const Wide& a, const Wide& b) {
    return Wide({a.digits_.re * b.digits_.re + a.digits_.im * b.digits_.im, 0},
                a.exponent_ + b.exponent_);
  }

  /// Whether `a` is nearer to zero.
  RILL_KERNEL friend bool is_smaller(const Wide& a, const Wide& b) {
    const int exponent = std::max(a.exponent_, b.exponent_);
    return norm(a.over(exponent)) < norm(b.over(exponent));
  }

 private:
  static constexpr int bias = 1023;

  RILL_KERNEL static int biased_exponent(double value) {
    return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52) & 0x7FF;
  }

  RILL_KERNEL static Complex<double> scaled(const Complex<double>& value, int exponent) {
    const auto factor = std::bit_cast<double>(std::int64_t{std::max(exponent + bias, 0)} << 52);
    return {value.re * factor, value.im * factor};
  }

  RILL_KERNEL Complex<double> over(int exponent) const {
    return scaled(digits_, exponent_ - exponent);
  }

  Complex<double> digits_{};
  int exponent_ = least_exponent;
};

}  // namespace rill::fractal
