#pragma once

// Controls for `Viewer::panel` to call, each frame. Those with a value return whether the user
// changed it. Labels must differ.

#include <rill/models/picture.hpp>

#include <string>

namespace rill::viewer::panel {

void heading(std::string_view words);
/// A label and any text, which is shown as it is.
void fact(const char* label, std::string_view words);
/// A row of numbered patches, from zero up.
void legend(std::span<const Colour> colours);
/// Puts the next control beside the last.
void beside();

bool button(const char* label);
bool menu_item(const char* label, bool is_ticked);
bool checkbox(const char* label, bool& value);
bool choice(const char* label, int& chosen, std::span<const char* const> names);
bool slider(const char* label, int& value, int least, int most);
/// It is logarithmic if `least` is above zero. The unit follows the number.
bool slider(const char* label, double& value, double least, double most, std::string_view unit);
bool text_field(const char* label, std::string& value);

}  // namespace rill::viewer::panel
