#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rill {

/// A decimal number of any length, kept exactly.
class Decimal {
 public:
  /// How many places before or after the point a number that is parsed may reach.
  static constexpr int most_places = 1'000'000;

  Decimal() = default;
  /// The shortest that rounds to a double. Throws ArgumentError unless that is finite.
  Decimal(double value);
  /// Throws ArgumentError for text that `parse` refuses.
  explicit Decimal(std::string_view text);

  /// Takes such as "-.75" and "+4.0E533", with nothing round them.
  static std::optional<Decimal> parse(std::string_view text);

  std::string text() const;
  /// The nearest, which may be zero or infinite.
  double to_double() const;
  /// Of its size.
  double log10() const;
  int sign() const;
  /// How many digits it has after the point.
  std::int64_t places() const { return std::max<std::int64_t>(0, -exponent_); }

  /// Its first significant digits.
  Decimal cut_to(int digits) const;
  /// To a double's precision, at any size.
  Decimal reciprocal() const;

  friend Decimal operator+(const Decimal& a, const Decimal& b);
  friend Decimal operator*(const Decimal& a, const Decimal& b);
  bool operator==(const Decimal&) const = default;

 private:
  Decimal(std::string_view whole, std::int64_t exponent);

  /// The digits as 0.123, and the power of ten that goes with that.
  double fraction() const;
  std::int64_t magnitude() const { return std::ssize(digits_) + exponent_; }
  std::string whole() const;

  bool is_negative_ = false;
  std::string digits_;  // with no zero at either end, so none for zero
  std::int64_t exponent_ = 0;
};

}  // namespace rill
