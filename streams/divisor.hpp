#pragma once

#include <rill/runtime/compiler.hpp>

#include <bit>
#include <cstdint>

namespace rill {

/// Divides numbers below 2^31 by one multiplication, where a GPU would take twenty instructions.
class Divisor {
 public:
  /// From 1 to 2^31.
  explicit Divisor(unsigned value = 1)
      : value_(value),
        shift_(31 + std::bit_width(value - 1)),
        factor_(((std::uint64_t{1} << shift_) + value - 1) / value) {}

  RILL_KERNEL friend unsigned operator/(unsigned number, const Divisor& by) {
    return static_cast<unsigned>(std::uint64_t{number} * by.factor_ >> by.shift_);
  }
  RILL_KERNEL friend unsigned operator%(unsigned number, const Divisor& by) {
    return number - number / by * by.value_;
  }

 private:
  unsigned value_, shift_, factor_;
};

}  // namespace rill
