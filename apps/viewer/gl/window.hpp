#pragma once

#include <rill/viewer/viewer.hpp>

struct GLFWwindow;  // NOLINT(readability-identifier-naming): GLFW's

namespace rill::viewer::gl {

/// Each gesture or key, and what it does.
using Help = std::vector<std::pair<std::string, std::string>>;

/// What is written over the scene.
struct Notices {
  std::string message;
  Help help;
  bool shows_help = false;
};

/// Either may be null.
struct Controls {
  std::function<void()> panel, menu;
};

/// What happened since the last frame, less what the panel took.
struct Events {
  Mouse mouse;
  std::vector<int> keys;  ///< as characters
  std::optional<std::filesystem::path> dropped;
};

/// Dear ImGui on a window whose context is current.
class Overlay {
 public:
  /// Throws BackendError.
  explicit Overlay(GLFWwindow* window);
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay();

  static constexpr float panel_width = 300;  // at 96 dpi, with its margins

  /// `scale` is the window's units for each pixel at 96 dpi, and `density` its pixels for a unit.
  void lay_out(const Controls& controls, Notices& notices, float scale, float density);
  static void draw();
  static bool has_mouse();
  static bool has_keyboard();

 private:
  glm::vec2 styled_for_{};
};

/// A window with a current GL context.
class Window {
 public:
  /// Throws BackendError, SizeError, or off the main thread ArgumentError.
  Window(const std::string& title, glm::ivec2 size, bool is_visible);

  /// In pixels, and never zero.
  glm::ivec2 size() const;
  /// Pixels for each one at 96 dpi.
  float scale() const;
  int panel_width() const { return static_cast<int>(Overlay::panel_width * scale()); }
  void set_title(const std::string& title);

  /// Gives none once the user has quit. It sleeps, if it may, only when all is drawn.
  std::optional<Events> next_events(bool may_sleep);
  void lay_out(const Controls& controls, Notices& notices);
  /// Draws the overlay on what is there, and shows both.
  void present();

 private:
  /// Pixels for each of the window's own units.
  float density() const;
  void listen();
  void move_cursor(glm::dvec2 to);

  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  std::unique_ptr<Overlay> overlay_;
  std::string title_;
  Events events_;
  glm::dvec2 Mouse::* drag_ = nullptr;
  bool is_pulling_ = false;
  int frames_owed_ = 0;
};

}  // namespace rill::viewer::gl
