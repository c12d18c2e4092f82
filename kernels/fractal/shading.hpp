#pragma once

// From how an orbit ended to a colour. It calls no library function but the square root, so that
// the back ends agree bit for bit.

#include <rill/kernels/fractal/group.hpp>
#include <rill/kernels/fractal/options.hpp>
#include <rill/kernels/rough_log2.hpp>

namespace rill::fractal {

/// A Colour as one word, red lowest, which a lane can compute and store at once.
using Pixel = std::uint32_t;
constexpr Pixel black = 0xFF000000;

/// Follows each orbit to where a step doubles the logarithm of its size, for at most `last` steps.
/// It takes a few, except near 2, which an orbit leaves only as fast as its last bits grow.
template <class Real>
RILL_KERNEL Each<Escape> with_excess(const Group& group, Each<Exit<Real>> exits, int last) {
  exits.repeat_while(
      [=](const Exit<Real>& exit) {
        return both(exit.count > 0, both(exit.steps < last, rough_norm(exit.z) < 256));
      },
      [](Exit<Real>& exit) { exit = {next(exit.z, exit.c), exit.c, exit.count, exit.steps + 1}; });
  return {group, [&](int lane) {
            const Exit<Real> exit = exits[lane];
            const float doublings =
                detail::rough_log2(detail::rough_log2(static_cast<float>(rough_norm(exit.z))) / 2);
            const auto steps = static_cast<float>(static_cast<int>(exit.steps));
            return Escape{static_cast<int>(exit.count),
                          choose(exit.count > 0, steps - doublings, 0.0f)};
          }};
}

/// A palette in the form that kernels use.
class Shader {
 public:
  explicit Shader(const Palette& palette);

  RILL_KERNEL bool is_smooth() const { return is_smooth_; }

  RILL_KERNEL Pixel classic(const Escape& escape) const {
    const Pixel count = (escape.count + shift_) & 0xFF;
    return unless_inside(escape, (count * red_and_blue_ & alternate) | (count * green_ & 0xFF00));
  }

  /// The root spreads a wide view's few steps over the palette, and the line a deep view's many.
  RILL_KERNEL Pixel smooth(const Escape& escape) const {
    const float count = std::fabs(static_cast<float>(escape.count) + escape.excess);
    const float turns = std::sqrt(count) * (1.0f / 9) + count * (1.0f / 4096);
    const int place = static_cast<int>(fraction(turns) * (stops * 256)) + shift_ * stops;
    const Pixel from = gradient_[(place >> 8) & (stops - 1)];
    const Pixel to = gradient_[((place >> 8) + 1) & (stops - 1)];
    // A faster ripple in brightness shows detail where all the counts are high and close together.
    const float ripple =
        std::fabs(fraction(count * (1.0f / 16)) - 0.5f) * std::min(count * 0.25f, 176.0f);
    const Pixel light = 256 - static_cast<int>(ripple);
    const Pixel share = (place & 0xFF) * light >> 8;
    const auto mixed = [=](Pixel mask) {
      return (((from & mask) * (light - share) + (to & mask) * share) >> 8) & mask;
    };
    return unless_inside(escape, mixed(alternate) | mixed(0xFF00));
  }

 private:
  static constexpr int stops = 32;
  static constexpr Pixel alternate = 0xFF00FF;

  RILL_KERNEL static float fraction(float value) {
    return value - static_cast<float>(static_cast<int>(value));
  }

  RILL_KERNEL static Pixel unless_inside(const Escape& escape, Pixel colour) {
    return choose<Pixel>(escape.count > 0, colour, 0) | black;
  }

  bool is_smooth_;
  int shift_;
  Pixel red_and_blue_, green_;  // the multipliers, each in its channel's place
  std::array<Pixel, stops> gradient_{};
};

}  // namespace rill::fractal
