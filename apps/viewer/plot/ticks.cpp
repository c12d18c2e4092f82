#include <rill/viewer/plot/ticks.hpp>

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

namespace rill::viewer {
namespace {

int digit_count(std::int64_t number) {
  return static_cast<int>(fmt::formatted_size("{}", std::abs(number)));
}

/// Rounded once, as a product would not be.
double decimal(std::int64_t digits, int exponent) {
  return std::strtod(fmt::format("{}e{}", digits, exponent).c_str(), nullptr);
}

std::string with_true_minus(std::string number) {
  return number.starts_with('-') ? number.replace(0, 1, "−") : number;
}

Ticks number_ticks(const RoundValues& round) {
  if (round.multiples.empty()) return {};
  const std::int64_t first = round.multiples.front();
  const std::int64_t last = round.multiples.back();
  // Leading digits that all labels share are said once, if the labels would be long.
  std::int64_t offset = 0;
  if (std::max(digit_count(first), digit_count(last)) > 5) {
    const auto unit = static_cast<std::int64_t>(decimal(1, digit_count(last - first)));
    offset = (first > 0 ? first : last) / unit * unit;
  }
  const int magnitude =
      round.exponent - 1 + std::max(digit_count(first - offset), digit_count(last - offset));
  const int factor = magnitude < -4 || magnitude > 5 ? magnitude : 0;

  Ticks ticks;
  const int exponent = round.exponent - factor;
  for (const std::int64_t digits : round.multiples) {
    const double shown = decimal(digits - offset, exponent);
    ticks.marks.push_back({round.value_of(digits),
                           with_true_minus(fmt::format("{:.{}f}", shown, std::max(0, -exponent)))});
  }
  if (factor != 0) ticks.note = "×1e" + with_true_minus(std::to_string(factor));
  if (offset != 0) {
    ticks.note +=
        (factor != 0 ? " " : "") + with_true_minus(fmt::format("{:+}", round.value_of(offset)));
  }
  return ticks;
}

Ticks name_ticks(const RoundValues& round, const std::vector<std::string>& names) {
  Ticks ticks;
  for (const std::int64_t digits : round.multiples) {
    const double value = round.value_of(digits);
    if (value < 0 || value >= static_cast<double>(names.size())) continue;
    ticks.marks.push_back({value, names[static_cast<std::size_t>(value)]});
  }
  return ticks;
}

}  // namespace

RoundValues::RoundValues(const plotting::Interval& interval, double shortest)
    : exponent(static_cast<int>(std::floor(std::log10(shortest)))) {
  std::int64_t step = 1;
  for (const int longer : {2, 5, 10}) {
    if (value_of(step) < shortest * (1 - 1e-9)) step = longer;
  }
  if (step == 10) std::tie(step, exponent) = std::pair(1, exponent + 1);
  const auto before = static_cast<std::int64_t>(std::floor(interval.low / value_of(step))) - 1;
  for (std::int64_t digits = before * step; value_of(digits) <= interval.high; digits += step) {
    if (value_of(digits) >= interval.low) multiples.push_back(digits);
  }
}

double RoundValues::value_of(std::int64_t digits) const { return decimal(digits, exponent); }

Ticks ticks_for(const AxisOptions& axis, const plotting::Interval& interval, int steps) {
  const double shortest = std::min(interval.half_length() / steps, 5e307) * 2;
  if (axis.meaning == Meaning::name) {
    return name_ticks({interval, std::max(shortest, 1.0)}, axis.names);
  }
  if (axis.meaning == Meaning::time) {
    if (const std::optional<Ticks> ticks = time_ticks(interval, steps)) return *ticks;
  }
  return number_ticks({interval, shortest});
}

}  // namespace rill::viewer
