#include <rill/models/printable.hpp>
#include <rill/viewer/plot/lettering.hpp>

#include <imgui_internal.h>
#include <stb_truetype.h>

#include <cmath>

namespace rill::viewer {

Lettering::Lettering(std::string_view text, float size, int widest) : size_(size) {
  const std::string letters = printable(text);
  float x = 0;
  for (const char* at = letters.c_str(); *at != 0 && x <= static_cast<float>(widest);) {
    unsigned character = 0;
    at += ImTextCharFromUtf8(&character, at, nullptr);
    append(character, x);
  }
  if (x > static_cast<float>(widest)) {
    for (; !glyphs_.empty() && x + size > static_cast<float>(widest); glyphs_.pop_back()) {
      x = glyphs_.back().x;
    }
    for (const char dot : std::string_view("...")) append(dot, x);
  }
  width_ = static_cast<int>(std::ceil(x));
}

void Lettering::append(unsigned character, float& x) {
  const stbtt_fontinfo* font = typeface_for(character);
  const float scale = stbtt_ScaleForMappingEmToPixels(font, size_);
  int index = stbtt_FindGlyphIndex(font, static_cast<int>(character));
  // A number must keep its sign on a system with no fonts.
  if (index == 0 && character == U'−') index = stbtt_FindGlyphIndex(font, '-');
  if (!glyphs_.empty() && glyphs_.back().font == font) {
    x += scale * static_cast<float>(stbtt_GetGlyphKernAdvance(font, glyphs_.back().index, index));
  }
  glyphs_.push_back({font, index, scale, x});
  int advance = 0;
  stbtt_GetGlyphHMetrics(font, index, &advance, nullptr);
  x += scale * static_cast<float>(advance);
}

void Lettering::draw(Picture& picture, glm::ivec2 at, Colour colour, bool upright) const {
  for (const Glyph& glyph : glyphs_) {
    const float whole = std::floor(glyph.x);
    glm::ivec2 size{};
    glm::ivec2 corner{};
    const std::unique_ptr<unsigned char, void (*)(unsigned char*)> cover(
        stbtt_GetGlyphBitmapSubpixel(glyph.font, glyph.scale, glyph.scale, glyph.x - whole, 0,
                                     glyph.index, &size.x, &size.y, &corner.x, &corner.y),
        [](unsigned char* bitmap) { stbtt_FreeBitmap(bitmap, nullptr); });
    corner += glm::ivec2(whole, std::round(0.36f * size_));
    for (int cell = 0; cell < size.x * size.y; ++cell) {
      const glm::ivec2 own = corner + glm::ivec2(cell % size.x, cell / size.x);
      const glm::ivec2 place = at + (upright ? glm::ivec2(own.y, -own.x) : own);
      if (place != clamp(place, glm::ivec2(0), picture.size - 1)) continue;
      Colour& pixel = picture.pixels[std::int64_t{place.y} * picture.size.x + place.x];
      const float share = static_cast<float>(cover.get()[cell]) / 255;
      pixel = Colour(mix(glm::vec4(pixel), glm::vec4(colour), share) + 0.5f);
    }
  }
}

}  // namespace rill::viewer
