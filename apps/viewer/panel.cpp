#include <rill/models/printable.hpp>
#include <rill/viewer/panel.hpp>

#include <imgui.h>

#include <climits>

namespace rill::viewer::panel {
namespace {

float column() { return 7.4f * ImGui::GetFontSize(); }

/// Writes a label on the left, and returns a name for the control on its right.
std::string labelled(const char* label) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label);
  ImGui::SameLine(column());
  ImGui::SetNextItemWidth(-FLT_MIN);
  return std::string("##") + label;
}

}  // namespace

void heading(std::string_view words) {
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y) ImGui::Separator();
  ImGui::PushTextWrapPos();
  ImGui::TextColored({0.55f, 0.76f, 1, 1}, "%s", printable(words).c_str());
  ImGui::PopTextWrapPos();
}

void fact(const char* label, std::string_view words) {
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine(column());
  ImGui::TextWrapped("%s", printable(words).c_str());
}

void legend(std::span<const Colour> colours) {
  constexpr int in_a_row = 10;
  const ImVec2 size(ImGui::GetContentRegionAvail().x / in_a_row, ImGui::GetFrameHeight());
  for (int at = 0; at < std::ssize(colours); ++at) {
    if (at % in_a_row > 0) ImGui::SameLine(0, 0);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const std::string number = std::to_string(at);
    const ImVec2 text = ImGui::CalcTextSize(number.c_str());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, {low.x + size.x, low.y + size.y},
                       ImColor(colours[at].r, colours[at].g, colours[at].b));
    list.AddText({low.x + (size.x - text.x) / 2, low.y + (size.y - text.y) / 2}, IM_COL32_BLACK,
                 number.c_str());
    ImGui::Dummy(size);
  }
}

void beside() { ImGui::SameLine(ImGui::GetWindowWidth() / 2); }

bool button(const char* label) { return ImGui::Button(label); }

bool menu_item(const char* label, bool is_ticked) {
  return ImGui::MenuItem(label, nullptr, is_ticked);
}

bool checkbox(const char* label, bool& value) { return ImGui::Checkbox(label, &value); }

bool choice(const char* label, int& chosen, std::span<const char* const> names) {
  return ImGui::Combo(labelled(label).c_str(), &chosen, names.data(),
                      static_cast<int>(names.size()));
}

bool slider(const char* label, int& value, int least, int most) {
  return ImGui::SliderInt(labelled(label).c_str(), &value, least, most);
}

bool slider(const char* label, double& value, double least, double most, std::string_view unit) {
  // ImGui takes the scale's smallest step from the format's decimals.
  const int decimals =
      least > 0 ? std::max(0, 1 - static_cast<int>(std::floor(std::log10(least)))) : 0;
  std::string format = "%." + std::to_string(decimals) + "f";
  for (const char letter : unit) format.append(letter == '%' ? 2 : 1, letter);
  return ImGui::SliderScalar(labelled(label).c_str(), ImGuiDataType_Double, &value, &least, &most,
                             format.c_str(), least > 0 ? ImGuiSliderFlags_Logarithmic : 0);
}

bool text_field(const char* label, std::string& value) {
  value.resize(PATH_MAX);
  const bool has_changed =
      ImGui::InputText(labelled(label).c_str(), value.data(), value.size() + 1);
  value.resize(std::min(value.find('\0'), value.size()));
  return has_changed;
}

}  // namespace rill::viewer::panel
