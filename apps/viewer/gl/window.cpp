#include <rill/viewer/gl/window.hpp>
#include <rill/viewer/host_memory.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <unistd.h>

namespace rill::viewer::gl {
namespace {

// ImGui answers a click, and fits a window to its contents, a frame or two late.
constexpr int frames_to_settle = 3;

void close_window(GLFWwindow* /*window*/) { glfwTerminate(); }

/// GLFW tests none of this, and Xlib ends the process on a request that fails.
void require_window(glm::ivec2 size) {
  if (gettid() != getpid()) throw ArgumentError("only the main thread can open a window");
  constexpr int longest = 16384;
  const std::string name = fmt::format("a window of {}x{}", size.x, size.y);
  if (std::max(size.x, size.y) > longest) {
    throw SizeError(fmt::format("{} is over the limit of {} a side", name, longest));
  }
  // Its two buffers, and the canvas behind them.
  require_host_memory(48.0 * size.x * size.y, name);
}

GLFWwindow* open_window(const std::string& title, glm::ivec2 size, bool is_visible) {
  require_window(size);
  if (glfwInit() == GLFW_TRUE) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    // The canvas has the depths.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, is_visible ? GLFW_TRUE : GLFW_FALSE);
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    if (window != nullptr) return window;
  }
  const char* words = nullptr;
  glfwGetError(&words);
  const std::string cause = words != nullptr ? words : "no display";
  glfwTerminate();
  throw BackendError("cannot open a window (" + cause + "); use -o FILE.png to render to a file");
}

Window& owner_of(GLFWwindow* window) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Window::Window(const std::string& title, glm::ivec2 size, bool is_visible)
    : window_(open_window(title, size, is_visible), close_window),
      title_(title),
      frames_owed_(frames_to_settle) {
  glfwMakeContextCurrent(window_.get());
  glfwSwapInterval(1);
  // ImGui passes events on to the callbacks that it finds.
  listen();
  overlay_ = std::make_unique<Overlay>(window_.get());
}

void Window::listen() {
  GLFWwindow* window = window_.get();
  glfwSetWindowUserPointer(window, this);
  glfwGetCursorPos(window, &events_.mouse.at.x, &events_.mouse.at.y);
  glfwSetCursorPosCallback(
      window, [](GLFWwindow* from, double x, double y) { owner_of(from).move_cursor({x, y}); });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int modifiers) {
    Window& self = owner_of(from);
    const bool is_left = button == GLFW_MOUSE_BUTTON_LEFT && (modifiers & GLFW_MOD_SHIFT) == 0;
    self.drag_ = is_left ? &Mouse::left_drag : &Mouse::right_drag;
    if (action != GLFW_PRESS || Overlay::has_mouse()) self.drag_ = nullptr;
    self.is_pulling_ = self.drag_ == &Mouse::right_drag && button != GLFW_MOUSE_BUTTON_RIGHT;
    self.events_.mouse.pull = {};
    self.frames_owed_ = frames_to_settle;
  });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double /*sideways*/, double steps) {
    if (!Overlay::has_mouse()) owner_of(from).events_.mouse.wheel += steps;
    owner_of(from).frames_owed_ = frames_to_settle;
  });
  glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int /*code*/, int action, int /*mods*/) {
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS && !Overlay::has_keyboard()) {
      glfwSetWindowShouldClose(from, GLFW_TRUE);
    }
    owner_of(from).frames_owed_ = frames_to_settle;
  });
  // Characters, unlike key codes, follow the keyboard's layout.
  glfwSetCharCallback(window, [](GLFWwindow* from, unsigned character) {
    if (character > '~' || Overlay::has_keyboard()) return;
    owner_of(from).events_.keys.push_back(static_cast<int>(character));
  });
  glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
    if (count > 0) owner_of(from).events_.dropped = paths[0];
    owner_of(from).frames_owed_ = frames_to_settle;
  });
}

void Window::move_cursor(glm::dvec2 to) {
  Mouse& mouse = events_.mouse;
  to *= density();
  if (drag_ != nullptr) mouse.*drag_ += to - mouse.at;
  if (is_pulling_) mouse.pull += to - mouse.at;
  mouse.at = to;
  frames_owed_ = frames_to_settle;
}

glm::ivec2 Window::size() const {
  glm::ivec2 pixels{};
  glfwGetFramebufferSize(window_.get(), &pixels.x, &pixels.y);
  return max(pixels, 1);
}

float Window::scale() const {
  float scale = 1;
  glfwGetWindowContentScale(window_.get(), &scale, nullptr);
  return scale;
}

float Window::density() const {
  int units = 0;
  glfwGetWindowSize(window_.get(), &units, nullptr);
  // The two sizes are asked for in turn, and a resize may come between.
  return std::max(
      1.0f, std::round(static_cast<float>(size().x) / static_cast<float>(std::max(units, 1))));
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_.get(), title.c_str());
}

std::optional<Events> Window::next_events(bool may_sleep) {
  if (may_sleep && frames_owed_ == 0) {
    glfwWaitEvents();
  } else {
    glfwPollEvents();
  }
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  if (glfwWindowShouldClose(window_.get()) == GLFW_TRUE) return std::nullopt;
  return std::exchange(events_, {{.at = events_.mouse.at, .pull = events_.mouse.pull}, {}, {}});
}

void Window::lay_out(const Controls& controls, Notices& notices) {
  overlay_->lay_out(controls, notices, scale() / density(), density());
}

void Window::present() {
  Overlay::draw();
  glfwSwapBuffers(window_.get());
}

}  // namespace rill::viewer::gl
