#pragma once

#include <rill/models/fractal/location.hpp>

#include <glm/ext/vector_uint3_sized.hpp>

#include <array>

namespace rill {

enum class Precision : std::uint8_t { automatic, in_floats, in_double_singles, in_doubles, deep };
inline constexpr std::array precision_names{"auto", "float", "double-single", "double", "deep"};

struct Palette {
  enum Kind : std::uint8_t { ocean, fire, grey, classic };
  static constexpr std::array names{"ocean", "fire", "grey", "classic"};

  /// The classic palette of that number, as in NVIDIA's sample.
  static Palette numbered(int number);

  Kind kind = ocean;
  /// A classic channel is (count + shift) times its multiplier, modulo 256.
  glm::u8vec3 multipliers{3, 5, 7};
  /// The other palettes come round once in 256.
  std::uint8_t shift = 0;

  bool operator==(const Palette&) const = default;
};

struct FractalOptions {
  static constexpr int most_samples = 128;

  glm::ivec2 size{800, 600};
  /// For each pixel whose first sample differs from a neighbour's.
  int samples = 1;
  Precision precision = Precision::automatic;
  Palette palette = {};

  bool operator==(const FractalOptions&) const = default;
};

/// How an orbit leaves the circle of radius 2.
struct Escape {
  /// The number of the first z outside, counting the start as 1. It is 0 unless that is below the
  /// limit.
  int count;
  /// What makes the count continuous when it is added.
  float excess;
};

/// That of the options or, if it is automatic, the cheapest of floats, doubles and perturbation
/// that leaves 128 numbers across each pixel.
Precision precision_for(const Location& location, const FractalOptions& options);

}  // namespace rill
