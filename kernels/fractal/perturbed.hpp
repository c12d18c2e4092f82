#pragma once

#include <rill/kernels/fractal/group.hpp>
#include <rill/kernels/fractal/reference.hpp>
#include <rill/streams/gather.hpp>

namespace rill::fractal {

/// Follows only each spot's offset d from a Reference's orbit Z: d becomes (2Z + d) d + dc.
struct Perturbed {
  Table<ReferencePoint> points;
  Table<Wide> rooms;
  Table<Jump> jumps;
  int zero;
  Wide pixel;
  Complex<double> origin;  ///< the bottom left pixel's centre, in pixels from the picture's
  Complex<double> c;
  bool is_julia;
  int limit;

  RILL_KERNEL Each<Exit<double>> operator()(const Group& group, const Each<Spot>& spots) const {
    return {group, [&](int lane) {
              const Spot spot = spots[lane];
              return follow(Wide(origin + Complex<double>{spot.right, spot.up}) * pixel);
            }};
  }

 private:
  static constexpr double near_circle = 1e-9;

  struct Orbit {
    Wide offset, dc;
    int point, count;
  };

  /// Near the circle a small offset is lost in z, so it is compared with the room that Z leaves.
  RILL_KERNEL bool has_escaped(const Orbit& orbit, const Wide& base, const Wide& z) const {
    const double excess = norm(z.plain()) - 4;
    if (std::abs(excess) > near_circle) return excess > 0;
    const Wide& offset = orbit.offset;
    return (dot(base + base, offset) + rooms[orbit.point] * Wide({-1, 0}) + dot(offset, offset))
               .digits()
               .re > 0;
  }

  /// An orbit that escapes is followed until it is clear of the circle, and plain doubles will do.
  RILL_KERNEL Exit<double> follow(const Wide& from_centre) const {
    Orbit orbit{is_julia ? from_centre : Wide(), is_julia ? Wide() : from_centre, 0, 1};
    Exit<double> exit{{0, 0}, c + orbit.dc.plain(), 0, 0};
    while (orbit.count < limit) {
      const ReferencePoint point = points[orbit.point];
      Wide base(point.z, point.exponent);
      const Wide z = base + orbit.offset;
      if (exit.count == 0 && has_escaped(orbit, base, z)) exit.count = orbit.count;
      if (exit.count > 0) {
        exit.z = z.plain();
        exit.steps = orbit.count - exit.count;
        if (norm(exit.z) > 4.001) break;
      }
      if (point.is_last != 0 || is_smaller(z, orbit.offset)) {
        orbit.offset = z;
        orbit.point = zero;
        base = Wide();
      }
      if (jump(orbit)) continue;
      orbit.offset = multiply_add(base + z, orbit.offset, orbit.dc);
      ++orbit.point;
      ++orbit.count;
      if (orbit.offset.exponent() > least_plain_exponent) walk(orbit);
    }
    return exit;
  }

  /// Takes the longest jump that holds, if any does.
  RILL_KERNEL bool jump(Orbit& orbit) const {
    const int steps = orbit.point - 1;
    if (steps % Jump::shortest != 0) return false;
    const int first = steps / Jump::shortest;
    const auto holds = [&](int count) {
      const int place = jump_place(first, count);
      return (first & (count - 1)) == 0 && place < jumps.size() &&
             orbit.offset.exponent() < jumps[place].reach;
    };
    if (!holds(1)) return false;
    int count = 1;
    while (holds(2 * count)) count *= 2;
    const Jump& found = jumps[jump_place(first, count)];
    orbit.offset = multiply_add(found.a, orbit.offset, found.b * orbit.dc);
    orbit.point += count * Jump::shortest;
    orbit.count += count * Jump::shortest;
    return true;
  }

  /// Steps in plain doubles, which most of an orbit takes, until it needs anything else.
  RILL_KERNEL void walk(Orbit& orbit) const {
    Complex<double> offset = orbit.offset.plain();
    const Complex<double> dc = orbit.dc.plain();
    for (; orbit.count < limit; ++orbit.point, ++orbit.count) {
      const ReferencePoint& point = points[orbit.point];
      Complex<double> base = point.z;
      const Complex<double> z = base + offset;
      if (!both(norm(offset) >= point.least_norm, norm(z) < 4 - near_circle)) break;
      if (norm(z) < norm(offset)) {
        offset = z;
        orbit.point = zero;
        base = {0, 0};
      }
      offset = multiply_add(base + z, offset, dc);
    }
    orbit.offset = Wide(offset);
  }
};

}  // namespace rill::fractal
