#include <rill/models/input_file.hpp>
#include <rill/runtime/error.hpp>
#include <rill/viewer/typeface.hpp>

#include <fmt/core.h>
#include <fontconfig/fontconfig.h>
#include <imgui.h>
#include <stb_truetype.h>

#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <mutex>

namespace rill::viewer {
namespace {

struct BuiltInFont {
  BuiltInFont() {
    atlas.AddFontDefault();
    stbtt_InitFont(&info, static_cast<unsigned char*>(atlas.ConfigData[0].FontData), 0);
  }

  ImFontAtlas atlas;  // owns the bytes
  stbtt_fontinfo info{};
};

struct SystemFont {
  SystemFont(const char* path, int number) : file(path), bytes(file.all()), place(number) {
    const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
    const int offset = stbtt_GetFontOffsetForIndex(start, place);
    is_usable = offset >= 0 && stbtt_InitFont(&info, start, offset) != 0;
  }

  InputFile file;
  std::string_view bytes;
  int place;  // among the file's fonts
  stbtt_fontinfo info{};
  bool is_usable;
};

/// Fontconfig would load these itself, but it complains on stderr if the system has none.
FcConfig* font_settings() {
  static FcConfig* const settings = [] {
    FcConfig* loaded = FcConfigCreate();
    FcConfigParseAndLoad(loaded, nullptr, FcFalse);
    FcConfigBuildFonts(loaded);
    return loaded;
  }();
  return settings;
}

/// The file of Fontconfig's nearest match, and its place there. The name is empty for none.
std::pair<std::string, int> nearest_font(unsigned character) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const std::string name =
      fmt::format("DejaVu Sans,sans\\-serif:color=false:charset={:x}", character);
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())),
                       FcPatternDestroy);
  FcConfigSubstitute(font_settings(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(font_settings(), wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  int place = 0;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch) return {};
  FcPatternGetInteger(found.get(), FC_INDEX, 0, &place);
  // The higher bits pick a weight of a variable font.
  return {reinterpret_cast<const char*>(file), place & 0xffff};
}

bool has_glyph(const stbtt_fontinfo& font, unsigned character) {
  return stbtt_FindGlyphIndex(&font, static_cast<int>(character)) != 0;
}

/// Null if no font that can be read has the character.
const SystemFont* system_font(unsigned character) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, int>, SystemFont> opened;
  static std::map<unsigned, const SystemFont*> chosen;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = chosen.try_emplace(character, nullptr);
  if (!is_new) return entry->second;

  const auto [path, place] = nearest_font(character);
  if (path.empty()) return nullptr;
  try {
    const SystemFont& font = opened.try_emplace({path, place}, path.c_str(), place).first->second;
    if (font.is_usable && has_glyph(font.info, character)) entry->second = &font;
    return entry->second;
  } catch (const FileError&) {
    return nullptr;
  }
}

const SystemFont* main_font() { return system_font('a'); }

}  // namespace

const stbtt_fontinfo* typeface_for(unsigned character) {
  static const BuiltInFont built_in;
  const SystemFont* first = main_font();
  const stbtt_fontinfo& own = first != nullptr ? first->info : built_in.info;
  const SystemFont* other = has_glyph(own, character) ? nullptr : system_font(character);
  return other != nullptr ? &other->info : &own;
}

void load_font(ImFontAtlas& atlas, float pixels) {
  atlas.Clear();
  ImFontConfig config;
  const SystemFont* font = main_font();
  if (font == nullptr) {
    // It is sharp only at multiples of its own size.
    config.SizePixels = 13 * std::max(1.0f, std::round(pixels / 15));
    atlas.AddFontDefault(&config);
    return;
  }
  // Latin, Greek and Cyrillic, for the names of files.
  static constexpr std::array<ImWchar, 5> letters{0x20, 0x17f, 0x370, 0x4ff, 0};
  config.FontNo = font->place;
  config.FontDataOwnedByAtlas = false;
  atlas.AddFontFromMemoryTTF(font->info.data, static_cast<int>(font->bytes.size()), pixels, &config,
                             letters.data());
}

}  // namespace rill::viewer
