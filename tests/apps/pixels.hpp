#pragma once

#include <rill/models/picture.hpp>

namespace rill::test {

inline constexpr Colour pure_red{255, 0, 0, 255}, pure_green{0, 255, 0, 255},
    pure_blue{0, 0, 255, 255}, pure_white{255};

inline std::int64_t count_of(const Picture& picture, Colour colour) {
  return std::ranges::count(picture.pixels, colour);
}

/// Whether it is the default colour of a surface, lit in any way.
inline bool is_bluish(Colour colour) { return colour.b > colour.r + 40; }

/// Whether it is the colour of the cage or of repairs, lit in any way.
inline bool is_orange(Colour colour) { return colour.r > colour.b + 60; }

/// The pixels that pass a test.
struct Blob {
  Blob(const Picture& picture, bool (*is_in)(Colour), int first_column = 0) {
    for (int row = 0; row < picture.size.y; ++row) {
      for (int column = first_column; column < picture.size.x; ++column) {
        if (!is_in(picture.at(row, column))) continue;
        ++area;
        low = min(low, {column, row});
        high = max(high, {column + 1, row + 1});
      }
    }
  }

  glm::dvec2 centre() const { return glm::dvec2(low + high) / 2.0; }
  glm::dvec2 size() const { return glm::dvec2(high) - glm::dvec2(low); }

  int area = 0;
  glm::ivec2 low{1 << 20}, high{0};
};

/// How many pixels differ visibly, in pictures of one size.
inline int differences(const Picture& a, const Picture& b) {
  int count = 0;
  for (std::size_t at = 0; at < a.pixels.size(); ++at) {
    count += length(glm::vec4(a.pixels[at]) - glm::vec4(b.pixels[at])) > 8 ? 1 : 0;
  }
  return count;
}

}  // namespace rill::test
