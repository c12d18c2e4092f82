#pragma once

#include <rill/streams/divisor.hpp>
#include <rill/streams/region.hpp>

#include <numeric>

namespace rill::detail {

/// How an invocation finds its elements.
enum class Access : std::uint8_t {
  flat,   ///< by its place alone, which needs a flat plan
  plane,  ///< by its row and column in 32 bits, which every Mapping must allow
  any,    ///< by its index
  row,    ///< by its step from where the ports last sought, which is how the CPU works
};

/// From an invocation's index to that of its element in one input or output.
class Mapping {
 public:
  Mapping(const Region& region, const Shape& over)
      : own_(region.shape),
        over_(over),
        strides_(region.strides),
        is_aligned_(own_ == over_ && region.is_dense()),
        is_plane_(!is_aligned_ && over.size() == over.y * over.x && rows_.set(own_.y, over.y) &&
                  columns_.set(own_.x, over.x)) {}

  bool allows_plane() const { return is_aligned_ || is_plane_; }

  template <Access How = Access::any>
  RILL_KERNEL Index own_index(const Index& at) const {
    if (How == Access::flat || is_aligned_) return at;
    Index own = How == Access::plane || is_plane_ ? Index{0, 0, rows_(at.y), columns_(at.x), 0}
                                                  : in_general(at.w, at.z, at.y, at.x);
    own.linear = own_.linear(own);
    return own;
  }

  template <Access How = Access::any>
  RILL_KERNEL std::int64_t offset(const Index& at) const {
    return How == Access::flat || is_aligned_ ? at.linear : strides_.offset(own_index<How>(at));
  }

  bool stretches_rows() const { return own_.x != over_.x; }

  /// Copies out the elements for `count` invocations along a row.
  template <class T>
  void resample(const T* data, const Index& first, std::int64_t count, T* to) const {
    data += offset(first);
    const std::int64_t whole = own_.x / over_.x;
    const std::int64_t part = own_.x % over_.x;
    for (std::int64_t step = 0, carry = first.x * part % over_.x; step < count; ++step) {
      to[step] = *data;
      carry += part;
      data += carry >= over_.x ? whole + 1 : whole;
      if (carry >= over_.x) carry -= over_.x;
    }
  }

 private:
  /// Multiplies a coordinate by own / over.
  struct Ratio {
    unsigned numerator = 1;
    Divisor denominator;

    /// Returns whether 31 bits suffice.
    bool set(std::int64_t own, std::int64_t over) {
      if (own == 0 || over == 0) return false;
      const std::int64_t common = std::gcd(own, over);
      if (own / common > INT32_MAX / over) return false;
      *this = {static_cast<unsigned>(own / common), Divisor(static_cast<unsigned>(over / common))};
      return true;
    }

    RILL_KERNEL std::int64_t operator()(std::int64_t at) const {
      return static_cast<unsigned>(at) * numerator / denominator;
    }
  };

  /// Inlined, its divisions would be most of a small kernel's code.
  RILL_OUTLINED Index in_general(std::int64_t w, std::int64_t z, std::int64_t y,
                                 std::int64_t x) const {
    return {scaled(w, own_.w, over_.w), scaled(z, own_.z, over_.z), scaled(y, own_.y, over_.y),
            scaled(x, own_.x, over_.x), 0};
  }

  /// at * own / over, without overflow at whole ratios.
  RILL_KERNEL static std::int64_t scaled(std::int64_t at, std::int64_t own, std::int64_t over) {
    if (own == over) return at;
    if (own == 1) return 0;
    return (at | own) >> 31 == 0 || over % own != 0 ? at * (own / over) + at * (own % over) / over
                                                    : at / (over / own);
  }

  Shape own_, over_;
  Strides strides_;
  Ratio rows_, columns_;
  bool is_aligned_, is_plane_;
};

}  // namespace rill::detail
