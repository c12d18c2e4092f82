#include <rill/viewer/gl/font.hpp>

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace rill::viewer::gl {

void load_font(ImFontAtlas& fonts, float pixels) {
  fonts.Clear();
  for (const char* folder : {"truetype/dejavu", "dejavu-sans-fonts", "dejavu", "TTF"}) {
    const std::string path = std::string("/usr/share/fonts/") + folder + "/DejaVuSans.ttf";
    if (access(path.c_str(), R_OK) != 0) continue;
    // Latin, Greek and Cyrillic, for the names of files.
    static constexpr std::array<ImWchar, 5> letters{0x20, 0x17f, 0x370, 0x4ff, 0};
    fonts.AddFontFromFileTTF(path.c_str(), pixels, nullptr, letters.data());
    return;
  }
  ImFontConfig config;
  config.SizePixels = 13 * std::max(1.0f, std::round(pixels / 15));
  fonts.AddFontDefault(&config);
}

}  // namespace rill::viewer::gl
