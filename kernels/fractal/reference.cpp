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
    digits = 2 * digits + static_cast<double>(places);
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
        z_(rounded()) {}

  const Wide& z() const { return z_; }

  /// Offsets are rebased at its last point. That loses nothing once the view's orbits have spread
  /// as far as z is from zero, which at a small copy of the set is after one period.
  bool is_over(int limit) const {
    constexpr int long_enough = 1024;
    return count_ >= limit || z_.exponent() > 2 ||
           (count_ >= long_enough && is_smaller(z_, spread_));
  }

  void step() {
    mpfr_add(sum_, x_, y_, MPFR_RNDN);
    mpfr_sub(difference_, x_, y_, MPFR_RNDN);
    mpfr_mul(y_, x_, y_, MPFR_RNDN);
    mpfr_mul_2ui(y_, y_, 1, MPFR_RNDN);
    mpfr_add(y_, y_, cy_, MPFR_RNDN);
    mpfr_mul(x_, sum_, difference_, MPFR_RNDN);
    mpfr_add(x_, x_, cx_, MPFR_RNDN);
    spread_ = multiply_add(z_ + z_, spread_, push_);
    z_ = rounded();
    ++count_;
  }

 private:
  Wide rounded() const { return x_.times({1, 0}) + y_.times({0, 1}); }

  Big x_, y_, cx_, cy_, sum_, difference_;
  Wide spread_, push_, z_;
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
      orbit_(std::make_unique<Orbit>(bits_for(location), DecimalPoint(),
                                     location.is_julia ? location.constant : location.centre,
                                     Wide(), location.is_julia ? Wide() : radius_)) {}

Reference::~Reference() = default;

bool Reference::extend(std::chrono::steady_clock::time_point deadline) {
  while (orbit_) {
    const bool is_last = orbit_->is_over(limit_);
    add_step(orbit_->z(), is_last);
    if (!is_last) {
      orbit_->step();
    } else if (location_.is_julia && start == 0) {
      start = static_cast<int>(points.size());
      orbit_ = std::make_unique<Orbit>(bits_for(location_), location_.centre, location_.constant,
                                       radius_, Wide());
    } else {
      orbit_.reset();
    }
    if (points.size() % 64 == 0 && std::chrono::steady_clock::now() > deadline) break;
  }
  return !orbit_;
}

void Reference::add_step(const Wide& z, bool is_last) {
  const auto step = static_cast<unsigned>(points.size());
  if (step == most_points) {
    throw SizeError("the centre's orbit is longer than " + count_text(most_points) +
                    " steps; lower the iteration limit");
  }
  const bool is_plain = z.exponent() > 2 * least_plain_exponent || step == 0;
  const double least_norm = is_plain && !is_last ? std::ldexp(1, 2 * least_plain_exponent)
                                                 : std::numeric_limits<double>::infinity();
  points.push_back({is_plain ? z.plain() : z.digits(), least_norm, is_plain ? 0 : z.exponent(),
                    is_last ? 1 : 0});
  // From zero, no step is linear.
  if (step == 0) return;

  const bool is_passable = !is_last && norm(z.plain()) <= 4;
  Run run{z + z, real(1), is_passable ? size_of(z) * real(1, tolerance_exponent) : Wide()};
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
