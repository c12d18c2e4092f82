#pragma once

#include <rill/kernels/fractal/group.hpp>

#include <algorithm>
#include <limits>

namespace rill::fractal {

/// Iterates each spot by itself. Its shortcuts change no count.
template <class Real>
struct Direct {
  Complex<Real> origin;  ///< the centre of the bottom left pixel
  Real pixel;
  Complex<Real> constant;
  bool is_julia;
  int limit;

  RILL_KERNEL Each<Exit<Real>> operator()(const Group& group, const Each<Spot>& spots) const {
    Each<Orbit> orbits(group, [&](int lane) { return start(spots[lane]); });
    // Most spots of a wide view are gone after a few steps, and few cycles close early.
    walk(orbits, std::min(limit, 6));
    if (orbits.any([&](const Orbit& orbit) { return goes_on(orbit, limit); })) {
      leap<12, false>(orbits, std::min(limit, 258));
      leap<24, true>(orbits, limit);
      walk(orbits, limit);
    }
    return {group, [&](int lane) {
              const Orbit orbit = orbits[lane];
              return Exit<Real>{orbit.z, orbit.c, orbit.count < limit ? orbit.count : 0, 0};
            }};
  }

 private:
  using Count = CountFor<Real>;
  using Leading = decltype(rough_norm(origin));

  /// No z before this one, whose number is `count`, has escaped.
  struct Orbit {
    Complex<Real> z, c, earlier;
    Count count;
    Count may_leap;
  };

  /// It is false for the infinities and NaNs that an orbit comes to after it has escaped.
  RILL_KERNEL static bool is_bound(const Complex<Real>& z) { return rough_norm(z) <= 4; }

  /// Whether c is in the main cardioid or the disc beside it, by more than rounding could undo.
  RILL_KERNEL static bool is_well_inside(const Complex<Leading>& c) {
    constexpr Leading margin = 128 * std::numeric_limits<Leading>::epsilon();
    constexpr Leading quarter = 0.25;
    const Leading x = c.re - quarter;
    const Leading q = norm(Complex<Leading>{x, c.im});
    return std::min(q * (q + x) - quarter * (c.im * c.im),
                    norm(Complex<Leading>{c.re + 1, c.im}) - quarter * quarter) < -margin;
  }

  RILL_KERNEL Orbit start(const Spot& spot) const {
    using std::fma;
    const Complex<Real> z{fma(pixel, Real(spot.right), origin.re),
                          fma(pixel, Real(spot.up), origin.im)};
    const Complex<Real> c = choose(is_julia, constant, z);
    // The Mandelbrot set's first z is zero, and its second is c.
    const int mandelbrot_count =
        is_well_inside({static_cast<Leading>(c.re), static_cast<Leading>(c.im)}) ? limit : 2;
    // Unless c is about as large as 2, a z that has escaped never comes back.
    const bool can_leap = rough_norm(c) < Leading(3.99);
    return {z, c, z, is_julia ? 1 : mandelbrot_count, can_leap ? 1 : 0};
  }

  /// By their bits, which leaves the GPU's floating-point units free.
  RILL_KERNEL static bool is_same(Real a, Real b) {
    using Bits = std::conditional_t<sizeof(Real) == 8, std::uint64_t, std::uint32_t>;
    return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
  }

  RILL_KERNEL static bool goes_on(const Orbit& orbit, Count end) {
    return both(orbit.count < end, is_bound(orbit.z));
  }

  RILL_KERNEL static void walk(Each<Orbit>& orbits, Count end) {
    orbits.repeat_while([=](const Orbit& orbit) { return goes_on(orbit, end); },
                        [](Orbit& orbit) {
                          orbit.z = next(orbit.z, orbit.c);
                          ++orbit.count;
                        });
  }

  template <int Steps>
  RILL_KERNEL static Complex<Real> after(const Complex<Real>& z, const Complex<Real>& c) {
    if constexpr (Steps == 0)
      return z;
    else
      return after<Steps - 1>(next(z, c), c);
  }

  /// Takes several steps for each test, and stops before the leap in which an orbit escapes. An
  /// orbit that comes exactly to an earlier z never will. That z is renewed, as in Brent's method,
  /// when the count passes a power of two.
  template <int Steps, bool FindsCycles>
  RILL_KERNEL void leap(Each<Orbit>& orbits, Count end) const {
    const auto has_room = [=](const Orbit& orbit) {
      return both(orbit.count <= end - Steps, orbit.may_leap != 0);
    };
    orbits.repeat_while(has_room, [&](Orbit& orbit) {
      Complex<Real> z = after<Steps - 1>(orbit.z, orbit.c);
      const bool stays = is_bound(z);
      z = next(z, orbit.c);
      const Count count = orbit.count + Steps;
      Orbit landed{z, orbit.c, orbit.earlier, count, orbit.may_leap};
      if constexpr (FindsCycles) {
        const bool has_closed =
            both(is_same(z.re, orbit.earlier.re), is_same(z.im, orbit.earlier.im));
        landed.count = choose<Count>(has_closed, limit, count);
        landed.earlier = choose((orbit.count ^ count) > orbit.count, z, orbit.earlier);
      }
      orbit.may_leap = 0;
      orbit = choose(stays, landed, orbit);
    });
  }
};

}  // namespace rill::fractal
