#pragma once

#include <rill/models/picture.hpp>
#include <rill/viewer/typeface.hpp>

namespace rill::viewer {

/// One line of any bytes, as `printable` shows them.
class Lettering {
 public:
  /// `size` is the font's em, in pixels. A line wider than `widest` is cut short with dots.
  Lettering(std::string_view text, float size, int widest = 1 << 20);

  int width() const { return width_; }

  /// Draws it with the middle of its left end at `at`. If it is `upright` it reads upwards.
  void draw(Picture& picture, glm::ivec2 at, Colour colour, bool upright = false) const;

 private:
  struct Glyph {
    const stbtt_fontinfo* font;
    int index;
    float scale, x;
  };

  void append(unsigned character, float& x);

  float size_;
  int width_ = 0;
  std::vector<Glyph> glyphs_;
};

}  // namespace rill::viewer
