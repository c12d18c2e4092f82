#include "fractal_oracle.hpp"

#include <mpfr.h>

#include <cmath>
#include <memory>

namespace rill::test {
namespace {

class Exact {
 public:
  static inline mpfr_prec_t bits = 64;

  Exact(double value = 0) { mpfr_set_d(get(), value, MPFR_RNDN); }
  Exact(const Decimal& value) { mpfr_set_str(get(), value.text().c_str(), 10, MPFR_RNDN); }

  double rough() const { return mpfr_get_d(get(), MPFR_RNDN); }

  bool is_positive() const { return mpfr_cmp_d(get(), 0) > 0; }

  Decimal decimal() const {
    std::string text(bits, '\0');
    text.resize(mpfr_snprintf(text.data(), text.size(), "%Re", get()));
    return Decimal(text);
  }

  friend Exact operator+(const Exact& a, const Exact& b) { return apply(mpfr_add, a, b); }
  friend Exact operator-(const Exact& a, const Exact& b) { return apply(mpfr_sub, a, b); }
  friend Exact operator*(const Exact& a, const Exact& b) { return apply(mpfr_mul, a, b); }
  friend Exact operator/(const Exact& a, const Exact& b) { return apply(mpfr_div, a, b); }

 private:
  struct Number {
    Number() { mpfr_init2(&value, bits); }
    ~Number() { mpfr_clear(&value); }
    __mpfr_struct value{};
  };

  static Exact apply(decltype(mpfr_add) operation, const Exact& a, const Exact& b) {
    const Exact result;
    operation(result.get(), a.get(), b.get(), MPFR_RNDN);
    return result;
  }

  mpfr_ptr get() const { return &number_->value; }

  std::shared_ptr<Number> number_ = std::make_shared<Number>();
};

struct ExactPoint {
  Exact x, y;

  ExactPoint times(const ExactPoint& other) const {
    return {x * other.x - y * other.y, x * other.y + y * other.x};
  }
  ExactPoint plus(const ExactPoint& other) const { return {x + other.x, y + other.y}; }
  Exact squared_size() const { return x * x + y * y; }
};

template <class Real>
int plain_count(Real x, Real y, Real cx, Real cy, int limit) {
  for (int count = 1; count < limit; ++count) {
    // So that no compiler fuses a product into the sum that follows.
    const volatile Real xx = x * x;
    const volatile Real yy = y * y;
    const volatile Real xy = x * y;
    if (xx + yy > 4) return count;
    x = (xx - yy) + cx;
    y = (xy + xy) + cy;
  }
  return 0;
}

}  // namespace

template <class Real>
std::vector<int> plain_counts(const Location& location, glm::ivec2 size) {
  const double side = location.width.to_double() / size.x;
  const auto left = static_cast<Real>(location.centre.re.to_double() + side * (1 - size.x) / 2);
  const auto bottom = static_cast<Real>(location.centre.im.to_double() + side * (1 - size.y) / 2);
  const auto cx = static_cast<Real>(location.constant.re.to_double());
  const auto cy = static_cast<Real>(location.constant.im.to_double());
  const int limit = location.limit();
  std::vector<int> counts;
  for (int row = size.y - 1; row >= 0; --row) {
    for (int column = 0; column < size.x; ++column) {
      const Real x = std::fma(static_cast<Real>(side), static_cast<Real>(column), left);
      const Real y = std::fma(static_cast<Real>(side), static_cast<Real>(row), bottom);
      counts.push_back(location.is_julia ? plain_count(x, y, cx, cy, limit)
                                         : plain_count<Real>(0, 0, x, y, limit));
    }
  }
  return counts;
}

template std::vector<int> plain_counts<float>(const Location&, glm::ivec2);
template std::vector<int> plain_counts<double>(const Location&, glm::ivec2);

int exact_count(const Location& location, glm::ivec2 size, int row, int column) {
  Exact::bits = 200 - static_cast<int>(7 * location.width.log10());
  const Exact side = Exact(location.width) / size.x;
  const ExactPoint pixel{side * (column + 0.5 - size.x / 2.0) + Exact(location.centre.re),
                         side * (size.y / 2.0 - row - 0.5) + Exact(location.centre.im)};
  const ExactPoint c =
      location.is_julia ? ExactPoint{location.constant.re, location.constant.im} : pixel;
  ExactPoint z = location.is_julia ? pixel : ExactPoint();
  for (int count = 1, limit = location.limit(); count < limit; ++count) {
    const bool is_near = std::hypot(z.x.rough(), z.y.rough()) > 1.99;
    if (is_near && (z.squared_size() - 4.0).is_positive()) return count;
    z = {(z.x + z.y) * (z.x - z.y) + c.x, (z.x + z.x) * z.y + c.y};
  }
  return 0;
}

Location small_copy(int period) {
  Exact::bits = 100 + 4 * period;
  ExactPoint c{0.0, 1.0};
  Exact size;
  for (int round = 0; round < 30; ++round) {
    ExactPoint z;
    ExactPoint slope;
    for (int step = 0; step < period; ++step) {
      slope = slope.times(z.plus(z)).plus({1.0, 0.0});
      z = z.times(z).plus(c);
    }
    size = Exact(1.0) / slope.squared_size();
    c = c.plus(z.times({Exact(-1.0) * slope.x * size, slope.y * size}));
  }
  return {{c.x.decimal(), c.y.decimal()}, (size.decimal() * 3).cut_to(3)};
}

}  // namespace rill::test
