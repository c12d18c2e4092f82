#pragma once

// What turns a subdivision's streams into what is drawn.

#include <rill/kernels/colours.hpp>
#include <rill/kernels/subdivision/results.hpp>

namespace rill::viewer {

/// Neighbouring levels differ in hue and in lightness, and the colours repeat after twelve.
RILL_KERNEL Colour level_colour(int level) {
  constexpr std::array<std::uint32_t, 12> colours{0x7a6fd0, 0x4f9be0, 0x4cc9c0, 0x7fd068,
                                                  0xecdc55, 0xf5a54a, 0xea6a52, 0xd9569d,
                                                  0xb48ae8, 0xa8d4f5, 0xc8ecc0, 0xf8e8d0};
  return colour_of(colours[level % 12]);
}

RILL_KERNEL Colour repair_colour(bool is_repair) {
  return is_repair ? Colour(250, 120, 50, 255) : Colour(205, 212, 224, 255);
}

/// By level, or else by whether they are repairs.
void colour_marks(bool by_level, const Stream<Mark>& marks, const View<Colour>& colours);

/// From three streams of bytes.
void join_channels(std::span<const StreamValues> channels, const View<Colour>& colours);

/// Rounds positions to floats, as offsets from `origin`.
void round_about(glm::dvec3 origin, const Stream<glm::dvec3>& positions,
                 const View<glm::vec3>& offsets);

}  // namespace rill::viewer
