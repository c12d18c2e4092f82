#pragma once

#include <rill/models/fractal/location.hpp>
#include <rill/runtime/compiler.hpp>

#include <cmath>

namespace rill::fractal {

/// Unlike `std::complex`, it works on the GPU and for any Real, and says where it rounds.
template <class Real>
struct Complex {
  Real re, im;

  RILL_KERNEL friend Complex operator+(const Complex& a, const Complex& b) {
    return {a.re + b.re, a.im + b.im};
  }

  /// a b + c.
  RILL_KERNEL friend Complex multiply_add(const Complex& a, const Complex& b, const Complex& c) {
    return {std::fma(a.re, b.re, std::fma(-a.im, b.im, c.re)),
            std::fma(a.re, b.im, std::fma(a.im, b.re, c.im))};
  }

  /// The square of its size.
  RILL_KERNEL friend Real norm(const Complex& z) { return z.re * z.re + z.im * z.im; }
};

inline Complex<double> in_doubles(const DecimalPoint& point) {
  return {point.re.to_double(), point.im.to_double()};
}

/// z² + c, rounded as NVIDIA's sample rounds it: doubling is exact, so the one fused step is too.
template <class Real>
RILL_KERNEL Complex<Real> next(const Complex<Real>& z, const Complex<Real>& c) {
  using std::fma;
  return {z.re * z.re - z.im * z.im + c.re, fma(Real(2), z.re * z.im, c.im)};
}

}  // namespace rill::fractal
