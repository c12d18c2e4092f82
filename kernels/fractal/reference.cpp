// Perturbation is K. I. Martin's; rebasing and bilinear approximation are Zhuoran's.

#include <rill/kernels/fractal/reference.hpp>
#include <rill/runtime/error.hpp>

#include <mpfr.h>

#include <limits>

namespace rill::fractal {
namespace {

// What a jump may leave out of a step, as a share of the offset.
constexpr int tolerance_exponent = -48;

class Big {
 public:
  Big(mpfr_prec_t bits, const Decimal& value = {}) {
    mpfr_init2(&number_, bits);
    mpfr_set_str(&number_, value.text().c_str(), 10, MPFR_RNDN);
  }
  Big(const Big&) = delete;
  Big& operator=(const Big&) = delete;
  ~Big() { mpfr_clear(&number_); }

  operator mpfr_ptr() { return &number_; }

  Wide times(const Complex<double>& unit) const {
    long exponent = 0;
    const double digits = mpfr_get_d_2exp(&exponent, &number_, MPFR_RNDN);
    return Wide({digits * unit.re, digits * unit.im},
                static_cast<int>(std::max<long>(exponent, Wide::least_exponent)));
  }

 private:
  __mpfr_struct number_{};
};

Wide real(double value, int exponent = 0) { return Wide({value, 0}, exponent); }

Wide size_of(const Wide& z) { return real(std::sqrt(norm(z.digits())), z.exponent()); }

/// Near zero a Julia set's offsets are squared, and later shrunk as far as c is finely chosen.
mpfr_prec_t bits_for(const Location& location) {
  double digits = std::max(0.0, -location.width.log10());
  if (location.is_julia) {
    const auto places = std::max(location.constant.re.places(), location.constant.im.places());
    digits = 2 * digits + std::min(static_cast<double>(places), 10 * digits + 1000);
  }
  return 80 + static_cast<mpfr_prec_t>(digits * std::log2(10));
}

}  // namespace

class Reference::Orbit {
 public:
  /// `spread` is how far the view's orbits start from this one, and `push` how far their c is.
  Orbit(mpfr_prec_t bits, const DecimalPoint& z, const DecimalPoint& c, const Wide& spread,
        const Wide& push)
      : x_(bits, z.re),
        y_(bits, z.im),
        cx_(bits, c.re),
        cy_(bits, c.im),
        sum_(bits),
        difference_(bits),
        spread_(spread),
        push_(push),
        z_(rounded()),
        bits_(bits) {}

  const Wide& z() const { return z_; }

  /// How far the view's orbits had spread, at the least, when some could be rebased.
  const Wide& narrowest() const { return narrowest_; }

  /// 4 - |z|², with all of its digits even where it is small.
  Wide room() {
    if (const double rough = 4 - norm(z_.plain()); std::abs(rough) > 1e-3) return real(rough);
    mpfr_fmma(sum_, x_, x_, y_, y_, MPFR_RNDN);
    mpfr_ui_sub(sum_, 4, sum_, MPFR_RNDN);
    return sum_.times({1, 0});
  }

  /// Offsets are rebased at its last point. That loses nothing once the view's orbits have spread
  /// as far as z is from zero, which at a small copy of the set is after one period; or once they
  /// have all fallen into one cycle.
  bool is_over(int limit) const {
    constexpr int long_enough = 1024;
    const bool has_collapsed = spread_.exponent() < -2 * bits_;
    return count_ >= limit || z_.exponent() > 2 ||
           (count_ >= long_enough && (is_smaller(z_, spread_) || has_collapsed));
  }

  void step() {
    mpfr_add(sum_, x_, y_, MPFR_RNDN);
    mpfr_sub(difference_, x_, y_, MPFR_RNDN);
    mpfr_mul(y_, x_, y_, MPFR_RNDN);
    mpfr_mul_2ui(y_, y_, 1, MPFR_RNDN);
    mpfr_add(y_, y_, cy_, MPFR_RNDN);
    mpfr_mul(x_, sum_, difference_, MPFR_RNDN);
    mpfr_add(x_, x_, cx_, MPFR_RNDN);
    if (z_.exponent() <= spread_.exponent() + 2 && is_smaller(spread_, narrowest_))
      narrowest_ = spread_;
    if (spread_.exponent() < 2) spread_ = multiply_add(z_ + z_ + spread_, spread_, push_);
    z_ = rounded();
    ++count_;
  }

 private:
  Wide rounded() const { return x_.times({1, 0}) + y_.times({0, 1}); }

  Big x_, y_, cx_, cy_, sum_, difference_;
  Wide spread_, push_, z_;
  Wide narrowest_ = real(1);
  mpfr_prec_t bits_;
  int count_ = 1;
};

/// A jump, with its exact reach.
struct Reference::Run {
  Wide a, b, reach;

  /// The offset that this run leaves must be within the reach of the next.
  Run then(const Run& next, const Wide& largest_dc) const {
    Run joined{next.a * a, multiply_add(next.a, b, next.b), {}};
    const Wide drift = size_of(b) * largest_dc;
    if (is_smaller(drift, next.reach)) {
      const Wide room = next.reach + real(-1) * drift;
      const Wide growth = size_of(a);
      joined.reach =
          is_smaller(reach * growth, room) || growth.digits().re == 0
              ? reach
              : real(room.digits().re / growth.digits().re, room.exponent() - growth.exponent());
    }
    return joined;
  }
};

Reference::Reference(const Location& location, glm::ivec2 size)
    : pixel(Big(64, location.width).times({1.0 / size.x, 0})),
      location_(location),
      limit_(location.limit()),
      radius_(pixel * real(std::hypot(size.x, size.y) / 2)),
      orbit_(location.is_julia ? std::make_unique<Orbit>(bits_for(location), location.centre,
                                                         location.constant, radius_, Wide())
                               : std::make_unique<Orbit>(bits_for(location), DecimalPoint(),
                                                         location.centre, Wide(), radius_)) {}

Reference::~Reference() = default;

bool Reference::extend(std::chrono::steady_clock::time_point deadline) {
  while (orbit_) {
    const bool is_last = orbit_->is_over(limit_);
    add_step(orbit_->z(), orbit_->room(), is_last);
    if (!is_last) {
      orbit_->step();
    } else if (location_.is_julia && zero == 0) {
      // The offsets that join it may be a small part of a pixel.
      zero = static_cast<int>(points.size());
      orbit_ = std::make_unique<Orbit>(bits_for(location_), DecimalPoint(), location_.constant,
                                       orbit_->narrowest() * real(1, -20), Wide());
    } else {
      orbit_.reset();
    }
    if (points.size() % 64 == 0 && std::chrono::steady_clock::now() > deadline) break;
  }
  return !orbit_;
}

void Reference::add_step(const Wide& z, const Wide& room, bool is_last) {
  const auto step = static_cast<unsigned>(points.size());
  if (step == most_points) {
    throw SizeError("the centre's orbit is longer than " + count_text(most_points) +
                    " steps; lower the iteration limit");
  }
  const bool is_plain =
      z.exponent() > 2 * least_plain_exponent || z.exponent() == Wide::least_exponent;
  const double least_norm = is_plain && !is_last ? std::ldexp(1, 2 * least_plain_exponent)
                                                 : std::numeric_limits<double>::infinity();
  points.push_back({is_plain ? z.plain() : z.digits(), least_norm, is_plain ? 0 : z.exponent(),
                    is_last ? 1 : 0});
  rooms.push_back(room);
  // Jumps start at point 1, since from zero no step is linear.
  if (step == 0) return;

  // No offset that jumps may be large enough to escape on the way.
  const Wide reach = std::min(size_of(z) * real(1, tolerance_exponent), room * real(1.0 / 8),
                              [](const Wide& a, const Wide& b) { return is_smaller(a, b); });
  Run run{z + z, real(1), is_last || room.digits().re <= 0 ? Wide() : reach};
  const Wide largest_dc = location_.is_julia ? Wide() : radius_;
  for (unsigned length = 2; step % length == 0; length *= 2) {
    run = runs_.back().then(run, largest_dc);
    runs_.pop_back();
    if (length < Jump::shortest) continue;
    add_jump(static_cast<int>((step - length) / Jump::shortest),
             static_cast<int>(length / Jump::shortest), run);
  }
  runs_.push_back(run);
}

void Reference::add_jump(int first, int count, const Run& run) {
  // An offset's size is less than three times 2 to its exponent.
  const int reach = run.reach.exponent() - 1;
  const std::size_t place = jump_place(first, count);
  if (place >= jumps.size()) jumps.resize(place + 1, {{}, {}, Wide::least_exponent});
  jumps[place] = {run.a, run.b, reach};
  if (count > 1 || reach < least_plain_exponent) return;
  double& least_norm = points[1 + first * Jump::shortest].least_norm;
  least_norm = std::max(least_norm, std::ldexp(1, 2 * reach));
}

}  // namespace rill::fractal
