#pragma once

#include <rill/kernels/colours.hpp>
#include <rill/models/bounds.hpp>
#include <rill/models/ifs.hpp>

namespace rill {

/// A system, with what a short chaos game on the host finds of its attractor. An Ifs converts to
/// it, so make one yourself only to use it more than once.
struct Attractor {
  /// Throws ArgumentError if the system has no maps, or diverges.
  Attractor(const Ifs& ifs);

  /// The box round its extremes, in the frame that has these columns as axes.
  Bounds bounds(const glm::dmat3& frame = glm::dmat3(1)) const;

  /// The rest follows from its maps and its normal, which must not change.
  Ifs system;
  /// The chance of each map. They sum to 1.
  std::vector<double> chances;
  /// Points on it, as dense as the game makes them.
  std::vector<glm::dvec3> sample;
  /// Its outermost points. If a map stretches there are none, and these hold most of the sample.
  std::vector<glm::dvec3> extremes;
  /// Right, up and towards the eye: face on if it is flat.
  glm::dmat3 axes;
  /// A map that takes points ever further away if it is repeated, though the others make up for it.
  std::optional<int> stretching_map;
};

/// A convex polygon round a flat attractor, or a box round a solid one.
Mesh outline_seed(const Attractor& attractor);

/// Scales a shape evenly to fit the attractor, with its x and y in the plane of a flat one.
Mesh fitted_seed(const Mesh& shape, const Attractor& attractor);

constexpr int map_colour_count = 10;

/// The colours repeat after `map_colour_count` maps.
RILL_KERNEL Colour map_colour(std::int64_t map) {
  constexpr std::array<std::uint32_t, map_colour_count> colours{
      0x3fae6a, 0x3f8fe0, 0xf29a38, 0xe0566b, 0x9a74dc,
      0x35bdc4, 0xe2c83c, 0xdc78b8, 0x9cc648, 0xb8845c};
  return colour_of(colours[map % map_colour_count]);
}

}  // namespace rill
