#include <rill/models/input_file.hpp>
#include <rill/viewer/gl/font.hpp>
#include <rill/viewer/plot/typeface.hpp>

#include <fmt/core.h>
#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

#include <map>
#include <memory>
#include <mutex>

namespace rill::viewer {
namespace {

struct OwnFont {
  OwnFont() {
    gl::load_font(atlas, 13);
    stbtt_InitFont(&info, static_cast<unsigned char*>(atlas.ConfigData[0].FontData), 0);
  }

  ImFontAtlas atlas;  // owns the bytes
  stbtt_fontinfo info{};
};

struct SystemFont {
  SystemFont(const char* path, int place) : file(path) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.all().data());
    const int offset = stbtt_GetFontOffsetForIndex(bytes, place);
    is_usable = offset >= 0 && stbtt_InitFont(&info, bytes, offset) != 0;
  }

  InputFile file;
  stbtt_fontinfo info{};
  bool is_usable;
};

/// Fontconfig's nearest match, which may lack the character.
const stbtt_fontinfo* system_font(unsigned character) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const std::string name = fmt::format("sans\\-serif:color=false:charset={:x}", character);
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())),
                       FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  int place = 0;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch) return nullptr;
  FcPatternGetInteger(found.get(), FC_INDEX, 0, &place);
  place &= 0xffff;  // the rest picks a weight of a variable font

  static std::map<std::pair<std::string, int>, SystemFont> opened;
  const auto* path = reinterpret_cast<const char*>(file);
  const SystemFont& font = opened.try_emplace({path, place}, path, place).first->second;
  return font.is_usable ? &font.info : nullptr;
}

bool has_glyph(const stbtt_fontinfo* font, unsigned character) {
  return font != nullptr && stbtt_FindGlyphIndex(font, static_cast<int>(character)) != 0;
}

}  // namespace

const stbtt_fontinfo* typeface_for(unsigned character) {
  static const OwnFont own;
  if (has_glyph(&own.info, character)) return &own.info;

  static std::mutex mutex;
  static std::map<unsigned, const stbtt_fontinfo*> chosen;
  const std::scoped_lock lock(mutex);
  if (!chosen.contains(character)) {
    const stbtt_fontinfo* other = system_font(character);
    chosen[character] = has_glyph(other, character) ? other : &own.info;
  }
  return chosen[character];
}

}  // namespace rill::viewer
