#pragma once

// The viewer's font is DejaVu Sans, or else the system's nearest, or else Dear ImGui's own.

struct ImFontAtlas;
struct stbtt_fontinfo;  // NOLINT(readability-identifier-naming): stb's

namespace rill::viewer {

/// The viewer's font if it has the character, or else one of the system's that does, or else the
/// viewer's all the same. It lasts as long as the program.
const stbtt_fontinfo* typeface_for(unsigned character);

/// Makes the viewer's font, at that height, the only one in an atlas.
void load_font(ImFontAtlas& atlas, float pixels);

}  // namespace rill::viewer
