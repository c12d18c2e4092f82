#include <rill/viewer/gl/window.hpp>
#include <rill/viewer/typeface.hpp>

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

namespace rill::viewer::gl {
namespace {

constexpr float gap = 12;
constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_AlwaysAutoResize |
                                          ImGuiWindowFlags_NoFocusOnAppearing;

void set_style(float scale) {
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  ImGui::StyleColorsDark();
  style.WindowPadding = {14, 12};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {8, 6};
  style.WindowRounding = 8;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  style.WindowBorderSize = 0;
  style.Colors[ImGuiCol_WindowBg] = {0.12f, 0.135f, 0.165f, 0.97f};
  style.Colors[ImGuiCol_FrameBg] = {0.21f, 0.235f, 0.285f, 1};
  style.Colors[ImGuiCol_Button] = {0.22f, 0.36f, 0.55f, 1};
  style.Colors[ImGuiCol_SliderGrab] = {0.3f, 0.55f, 0.9f, 0.65f};
  style.Colors[ImGuiCol_Text] = {0.92f, 0.93f, 0.95f, 1};
  style.Colors[ImGuiCol_TextDisabled] = {0.6f, 0.65f, 0.72f, 1};
  style.Colors[ImGuiCol_Separator] = {1, 1, 1, 0.1f};
  style.ScaleAllSizes(scale);
}

void lay_out_help(const Help& help, float margin) {
  ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin, margin}, 0, {1, 0});
  ImGui::Begin("help", nullptr, fixed_window);
  for (const auto& [key, action] : help) {
    ImGui::TextDisabled("%s", key.c_str());
    ImGui::SameLine(7 * ImGui::GetFontSize());
    ImGui::TextUnformatted(action.c_str());
  }
  ImGui::End();
}

void lay_out_message(std::string& message, float margin) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({size.x - margin, size.y - margin}, 0, {1, 1});
  ImGui::Begin("message", nullptr, fixed_window);
  ImGui::PushTextWrapPos(size.x / 2);
  ImGui::TextColored({1, 0.85f, 0.5f, 1}, "%s", message.c_str());
  ImGui::PopTextWrapPos();
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) message.clear();
  ImGui::End();
}

}  // namespace

Overlay::Overlay(GLFWwindow* window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  // It finds GL's functions by itself, in a library that GLFW can do without.
  if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
    ImGui::DestroyContext();
    throw BackendError("Dear ImGui cannot load OpenGL; install libgl1");
  }
  ImGui_ImplGlfw_InitForOpenGL(window, true);
}

Overlay::~Overlay() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Overlay::lay_out(const Controls& controls, Notices& notices, float scale, float density) {
  if (std::exchange(styled_for_, {scale, density}) != glm::vec2(scale, density)) {
    set_style(scale);
    load_font(*ImGui::GetIO().Fonts, 15 * scale * density);
    ImGui::GetIO().FontGlobalScale = 1 / density;
    ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the next frame makes them with the new font
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
  const float margin = gap * scale;
  if (controls.panel) {
    const float width = panel_width * scale - margin;
    const float tallest = std::max(margin, ImGui::GetIO().DisplaySize.y - 2 * margin);
    ImGui::SetNextWindowPos({margin, margin});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, tallest});
    ImGui::Begin("panel", nullptr, fixed_window);
    controls.panel();
    ImGui::TextDisabled("H lists the keys");
    ImGui::End();
  }
  if (controls.menu && ImGui::BeginPopupContextVoid("menu")) {
    controls.menu();
    ImGui::EndPopup();
  }
  if (notices.shows_help) lay_out_help(notices.help, margin);
  if (!notices.message.empty()) lay_out_message(notices.message, margin);
  ImGui::Render();
}

void Overlay::draw() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }
bool Overlay::has_mouse() { return ImGui::GetIO().WantCaptureMouse; }
bool Overlay::has_keyboard() { return ImGui::GetIO().WantTextInput; }

}  // namespace rill::viewer::gl
