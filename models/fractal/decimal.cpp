#include <rill/models/formats/problem.hpp>
#include <rill/models/fractal/decimal.hpp>
#include <rill/runtime/error.hpp>

#include <gmpxx.h>

#include <charconv>

namespace rill {
namespace {

bool has_only_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Removes a sign, and returns whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool is_minus = text.starts_with('-');
  if (is_minus || text.starts_with('+')) text.remove_prefix(1);
  return is_minus;
}

}  // namespace

Decimal::Decimal(std::string_view whole, std::int64_t exponent) {
  const std::size_t first = whole.find_first_not_of("-0");
  if (first == std::string_view::npos) return;
  const std::size_t end = whole.find_last_not_of('0') + 1;
  is_negative_ = whole.starts_with('-');
  digits_ = whole.substr(first, end - first);
  exponent_ = exponent + static_cast<std::int64_t>(whole.size() - end);
}

Decimal::Decimal(double value) : Decimal(std::string_view(fmt::to_string(value))) {}

Decimal::Decimal(std::string_view text) {
  const std::optional<Decimal> number = parse(text);
  if (!number) throw ArgumentError(formats::excerpt(text) + " is not a decimal number");
  *this = *number;
}

std::optional<Decimal> Decimal::parse(std::string_view text) {
  const bool is_negative = take_sign(text);
  std::int64_t exponent = 0;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view power = text.substr(mark + 1);
    const bool is_small = take_sign(power);
    unsigned size = 0;
    const auto [end, error] = std::from_chars(power.begin(), power.end(), size);
    if (error != std::errc() || end != power.end()) return std::nullopt;
    exponent = is_small ? -std::int64_t{size} : size;
    text = text.substr(0, mark);
  }
  std::string digits(text);
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - point);
  }
  if (digits.empty() || !has_only_digits(digits)) return std::nullopt;
  Decimal number((is_negative ? "-" : "") + digits, exponent);
  if (std::max(number.places(), number.magnitude()) > most_places) return std::nullopt;
  return number;
}

std::string Decimal::whole() const { return (is_negative_ ? "-0" : "0") + digits_; }

std::string Decimal::text() const {
  if (digits_.empty()) return "0";
  std::string text = digits_;
  std::int64_t point = magnitude();
  const bool is_plain = point > -6 && point < 16;
  if (!is_plain) point = 1;
  if (point < 1) text.insert(0, 1 - std::exchange(point, 1), '0');
  if (point < std::ssize(text)) {
    text.insert(point, 1, '.');
  } else {
    text.resize(point, '0');
  }
  return fmt::format("{}{}{}", is_negative_ ? "-" : "", text,
                     is_plain ? "" : fmt::format("e{}", magnitude() - 1));
}

// With no point in the text, the locale does not matter.
double Decimal::to_double() const {
  return std::strtod(fmt::format("{}e{}", whole(), exponent_).c_str(), nullptr);
}

double Decimal::fraction() const { return Decimal(digits_, -std::ssize(digits_)).to_double(); }

double Decimal::log10() const { return std::log10(fraction()) + static_cast<double>(magnitude()); }

int Decimal::sign() const { return is_negative_ ? -1 : static_cast<int>(!digits_.empty()); }

Decimal Decimal::cut_to(int digits) const {
  const std::int64_t dropped = std::max<std::int64_t>(0, std::ssize(digits_) - digits);
  const std::string all = whole();
  return {std::string_view(all).substr(0, all.size() - dropped), exponent_ + dropped};
}

Decimal Decimal::reciprocal() const {
  return Decimal(sign() / fraction()) * Decimal("1", -magnitude());
}

Decimal operator+(const Decimal& a, const Decimal& b) {
  const std::int64_t exponent = std::min(a.exponent_, b.exponent_);
  const auto aligned = [&](const Decimal& number) {
    return mpz_class(number.whole() + std::string(number.exponent_ - exponent, '0'), 10);
  };
  return {mpz_class(aligned(a) + aligned(b)).get_str(), exponent};
}

Decimal operator*(const Decimal& a, const Decimal& b) {
  const mpz_class product = mpz_class(a.whole(), 10) * mpz_class(b.whole(), 10);
  return {product.get_str(), a.exponent_ + b.exponent_};
}

}  // namespace rill
