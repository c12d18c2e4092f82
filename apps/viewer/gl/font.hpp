#pragma once

#include <imgui.h>

namespace rill::viewer::gl {

/// Takes a font of the system's, where the main distributions keep it, or else ImGui's own.
void load_font(ImFontAtlas& fonts, float pixels);

}  // namespace rill::viewer::gl
