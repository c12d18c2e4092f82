#include <rill/models/formats/problem.hpp>
#include <rill/models/fractal/location.hpp>
#include <rill/runtime/error.hpp>

namespace rill {
namespace {

// Far finer than a pixel, and few enough that the numbers stay short however far one wanders.
constexpr int digits_of_a_move = 10;

}  // namespace

int Location::limit() const {
  if (iterations) return *iterations;
  const double powers_of_ten = std::max(0.0, std::log10(3.2) - width.log10());
  const double limit = std::round(512 * std::pow(1 + powers_of_ten, 1.3));
  return static_cast<int>(std::min<double>(limit, most_iterations));
}

DecimalPoint Location::shifted(const DecimalPoint& point, glm::dvec2 widths) const {
  return {point.re + (width * widths.x).cut_to(digits_of_a_move),
          point.im + (width * widths.y).cut_to(digits_of_a_move)};
}

void Location::zoom(double factor, glm::dvec2 fixed) {
  centre = shifted(centre, fixed * (1 - factor));
  width = (width * factor).cut_to(digits_of_a_move);
}

void Location::check() const {
  if (width.sign() <= 0) throw ArgumentError("the width must be above zero");
  const auto require_small = [](std::string_view name, const Decimal& number) {
    if (number.places() > Decimal::most_places) {
      throw ArgumentError(
          fmt::format("{} has over {} places", name, count_text(Decimal::most_places)));
    }
    if (std::abs(number.to_double()) <= largest_number) return;
    throw ArgumentError(fmt::format("{} is {}, which is past the limit of {}", name,
                                    number.cut_to(6).text(), count_text(largest_number)));
  };
  require_small("the width", width);
  for (const Decimal* part : {&centre.re, &centre.im}) require_small("a part of the centre", *part);
  for (const Decimal* part : {&constant.re, &constant.im}) require_small("a part of c", *part);
  if (iterations && (*iterations < 1 || *iterations > most_iterations)) {
    throw ArgumentError("the iteration limit must be from 1 to " + count_text(most_iterations));
  }
}

}  // namespace rill
