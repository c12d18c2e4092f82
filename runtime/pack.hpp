#pragma once

#include <rill/runtime/compiler.hpp>

namespace rill {

/// As many floats or doubles as one lane computes with at a time: one on the GPU, and a SIMD
/// register's on the CPU. It is for use within a kernel, on arrays of its numbers.
template <class Real>
class Pack {
 public:
#ifdef __CUDA_ARCH__
  using Numbers = Real;
#else
  // NOLINTNEXTLINE(modernize-use-using): an alias would lose the attributes.
  typedef Real Numbers __attribute__((vector_size(32), aligned(sizeof(Real))));
#endif
  using value_type = Real;
  static constexpr int width = sizeof(Numbers) / sizeof(Real);

  /// The one that starts at a number.
  RILL_KERNEL static Pack& at(Real& first) { return reinterpret_cast<Pack&>(first); }

  RILL_KERNEL friend Pack operator+(const Pack& a, const Pack& b) {
    return {a.numbers + b.numbers};
  }
  RILL_KERNEL friend Pack operator-(const Pack& a, const Pack& b) {
    return {a.numbers - b.numbers};
  }
  RILL_KERNEL friend Pack operator*(const Pack& a, const Pack& b) {
    return {a.numbers * b.numbers};
  }
  RILL_KERNEL friend Pack operator*(Real a, const Pack& b) { return {a * b.numbers}; }

  /// Number by number, `a` where `choice` is not zero and `b` where it is.
  RILL_KERNEL friend Pack choose(const Pack& choice, const Pack& a, const Pack& b) {
    return {choice.numbers != 0 ? a.numbers : b.numbers};
  }

  Numbers numbers;
};

}  // namespace rill
