#pragma once

struct stbtt_fontinfo;  // NOLINT(readability-identifier-naming): stb's

namespace rill::viewer {

/// The viewer's font if it has the character, or else one of the system's that does, or else the
/// viewer's all the same. It lasts as long as the program.
const stbtt_fontinfo* typeface_for(unsigned character);

}  // namespace rill::viewer
