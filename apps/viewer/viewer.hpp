#pragma once

#include <rill/viewer/camera.hpp>
#include <rill/viewer/drawable.hpp>

#include <functional>

namespace rill::viewer {

enum class Surface : std::uint8_t { window, hidden_window, none };

struct ViewerOptions {
  std::string title = "rill";
  /// If it is given there is no window, and `show` writes one frame to this PNG file.
  std::filesystem::path output = {};
  /// Of the picture in pixels, or of the window at 96 dpi.
  glm::ivec2 size{1280, 800};
  Surface surface = Surface::window;  ///< where there is no output
};

/// Shades from top to bottom.
struct Background {
  Colour top{243, 245, 249, 255}, bottom{214, 220, 230, 255};

  bool operator==(const Background&) const = default;
};

/// What the mouse did since the last frame, outside the panel, in the picture's pixels.
struct Mouse {
  glm::dvec2 at{};
  glm::dvec2 left_drag{};
  glm::dvec2 right_drag{};  ///< or with the middle button, or with Shift
  double wheel = 0;
  /// From where the middle button, or the left with Shift, went down, for as long as it is held.
  glm::dvec2 pull{};
};

struct Frame {
  double time = 0;  ///< in seconds since `show` began
  Mouse mouse = {};
  /// Set it to get the next frame at once. Otherwise that waits for the user, and takes no CPU.
  bool again = false;
};

/// Draws its Drawables in a window, or with no display. Their kernels run in the context that is
/// current when it is made. It and they must stay on the thread that made it, which has its GL
/// context. A thread can have one at a time, and only the main thread a window.
class Viewer {
 public:
  /// Throws BackendError if there is no display for a window, or no OpenGL 3.3; ArgumentError on
  /// the wrong thread; and SizeError for a window that is too large.
  explicit Viewer(const ViewerOptions& options = {});
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;
  ~Viewer();

  /// Calls `update` before each frame until the window is closed, or once if there is none. In a
  /// window, a SizeError from it is shown with `say`.
  void show(const std::function<void(Frame&)>& update = nullptr);

  /// Draws the scene, if it has changed, and waits. The first time, the camera frames it, unless
  /// it has framed something already.
  void draw();
  /// The scene as it is now, without the panel.
  Picture picture();

  /// Gives a printing key an action in place of any it had, and a line in the list that H shows.
  /// A letter answers in both cases, unless the other has an action too.
  void on_key(char key, std::string description, const std::function<void()>& action);
  /// The same for several that share a line. The action hears the key's place among them.
  void on_keys(std::string_view keys, std::string description,
               const std::function<void(int)>& action);
  /// Adds a line to that list.
  void list_gesture(std::string gesture, std::string description);
  /// Makes `show` return after this frame.
  void close();
  void set_title(const std::string& title);
  /// Shows a message over the scene, until a click on it or the next, which may be empty.
  void say(std::string_view message);

  const Bridge& bridge() const;
  /// How many columns a panel would hide: none without a window, or after P.
  int panel_width() const;
  /// What the last frame that changed the scene took, `update` included.
  double frame_ms() const;

  Camera camera;
  Background background;
  bool moves_camera = true;  ///< whether the mouse does
  bool hides_panel = false;
  /// An Error from these or from a key's action is shown with `say`, and the viewer goes on.
  std::function<void()> panel;  ///< calls the functions of panel.hpp
  std::function<void()> menu;   ///< likewise, after a click with the right button
  std::function<void(const std::filesystem::path&)> on_drop;
  std::function<void(const std::string&)> on_message;  ///< hears all that is said

 private:
  friend class Drawable;
  struct State;

  void add(Drawable& drawable);
  void remove(const Drawable& drawable);
  void attempt(const std::function<void()>& action);
  void move_camera(const Mouse& mouse);
  void complete_help();
  void press(int key);
  void run_window(const std::function<void(Frame&)>& update);

  std::unique_ptr<State> state_;
};

}  // namespace rill::viewer
