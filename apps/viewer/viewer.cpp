#include <rill/models/output_file.hpp>
#include <rill/models/printable.hpp>
#include <rill/viewer/gl/headless.hpp>
#include <rill/viewer/gl/renderer.hpp>
#include <rill/viewer/gl/sharing.hpp>
#include <rill/viewer/gl/window.hpp>
#include <rill/viewer/viewer.hpp>

#include <fmt/format.h>

#include <chrono>

namespace rill::viewer {
namespace {

/// A second viewer would take the thread's GL context from the first.
class OnlyViewer {
 public:
  OnlyViewer() {
    if (std::exchange(exists, true)) throw ArgumentError("this thread has a viewer already");
  }
  OnlyViewer(const OnlyViewer&) = delete;
  OnlyViewer& operator=(const OnlyViewer&) = delete;
  ~OnlyViewer() { exists = false; }

 private:
  static inline thread_local bool exists = false;
};

int in_other_case(int key) {
  return std::islower(key) != 0 ? std::toupper(key) : std::tolower(key);
}

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

struct Viewer::State {
  explicit State(const ViewerOptions& options)
      : output(options.output), bridge(start_gl(options)) {}

  Bridge start_gl(const ViewerOptions& options) {
    if (std::min(options.size.x, options.size.y) < 1) {
      throw ArgumentError("a viewer needs a size above zero");
    }
    if (!output.empty()) check_writable(output);
    const Context context = Context::current();
    if (options.surface == Surface::none || !output.empty()) {
      headless = std::make_unique<gl::Headless>(gl::gpu_of(context));
    } else {
      window = std::make_unique<gl::Window>(printable(options.title), options.size,
                                            options.surface == Surface::window);
    }
    gl::load_functions();
    return make_bridge(context);
  }

  OnlyViewer only;
  std::filesystem::path output;
  std::unique_ptr<gl::Headless> headless;
  std::unique_ptr<gl::Window> window;
  Bridge bridge;
  gl::Renderer renderer;
  gl::Notices notices;
  std::map<int, std::function<void()>> actions;
  bool is_closed = false;
  std::optional<double> frame_start;
  double frame_ms = 0;
};

Viewer::Viewer(const ViewerOptions& options) : state_(std::make_unique<State>(options)) {
  camera.size = state_->window ? state_->window->size() : options.size;
  on_key('H', "List the keys", [this] { state_->notices.shows_help ^= true; });
}

Viewer::~Viewer() = default;

const Bridge& Viewer::bridge() const { return state_->bridge; }
double Viewer::frame_ms() const { return state_->frame_ms; }
void Viewer::add(Drawable& drawable) { state_->renderer.add(drawable); }
void Viewer::remove(const Drawable& drawable) { state_->renderer.remove(drawable); }

void Viewer::on_key(char key, std::string description, const std::function<void()>& action) {
  on_keys({&key, 1}, std::move(description), [action](int /*place*/) { action(); });
}

void Viewer::on_keys(std::string_view keys, std::string description,
                     const std::function<void(int)>& action) {
  for (int place = 0; place < std::ssize(keys); ++place) {
    state_->actions[keys[place]] = std::bind_front(action, place);
  }
  list_gesture(keys.size() > 6 ? fmt::format("{} to {}", keys.front(), keys.back())
                               : fmt::format("{}", fmt::join(keys, " ")),
               std::move(description));
}

void Viewer::list_gesture(std::string gesture, std::string description) {
  gl::Help& help = state_->notices.help;
  std::erase_if(help, [&](const auto& line) { return line.first == gesture; });
  help.emplace_back(std::move(gesture), std::move(description));
}

void Viewer::close() { state_->is_closed = true; }

void Viewer::set_title(const std::string& title) {
  if (state_->window) state_->window->set_title(printable(title));
}

void Viewer::say(std::string_view message) {
  state_->notices.message = printable(message);
  if (on_message && !message.empty()) on_message(state_->notices.message);
}

void Viewer::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    say(error.what());
  } catch (const std::bad_alloc&) {
    say("not enough memory");
  }
}

void Viewer::draw() {
  const double start = std::exchange(state_->frame_start, std::nullopt).value_or(seconds_now());
  if (camera.radius == 0) {
    const Bounds bounds = state_->renderer.bounds();
    if (bounds.low.x <= bounds.high.x) camera.frame(bounds);
  }
  const float scale = state_->window ? state_->window->scale() : 1;
  if (state_->renderer.draw({camera, background, scale})) {
    state_->frame_ms = 1000 * (seconds_now() - start);
  }
}

Picture Viewer::picture() {
  draw();
  return state_->renderer.canvas().read();
}

void Viewer::show(const std::function<void(Frame&)>& update) {
  const ScopedContext scope(bridge().context);
  if (state_->window) {
    run_window(update);
    return;
  }
  Frame frame;
  state_->frame_start = seconds_now();
  if (update) update(frame);
  draw();
  if (!state_->output.empty()) write_picture(state_->output, picture());
}

void Viewer::move_camera(const Mouse& mouse) {
  if (!moves_camera || camera.radius == 0) return;
  if (mouse.wheel != 0) {
    const auto depth = state_->renderer.canvas().depth_at(mouse.at);
    camera.zoom(std::pow(1.25, mouse.wheel), camera.point_at(mouse.at, depth));
  }
  camera.orbit(mouse.left_drag);
  camera.pan(mouse.right_drag);
}

void Viewer::complete_help() {
  gl::Help& help = state_->notices.help;
  if (panel && !state_->actions.contains('P')) {
    on_key('P', "Hide or show the panel", [this] { hides_panel ^= true; });
  }
  if (on_drop) help.insert(help.begin(), {"Drop a file", "Open it"});
  if (moves_camera) {
    help.insert(help.begin(),
                {{"Drag", "Orbit"}, {"Right drag", "Pan"}, {"Wheel", "Zoom toward the cursor"}});
  }
  help.emplace_back("Esc", "Quit");
}

void Viewer::press(int key) {
  if (!state_->actions.contains(key)) key = in_other_case(key);
  if (state_->actions.contains(key)) attempt(state_->actions[key]);
}

void Viewer::run_window(const std::function<void(Frame&)>& update) {
  gl::Window& window = *state_->window;
  complete_help();

  const auto unless_too_large = [&](const auto& step) {
    try {
      step();
    } catch (const SizeError& error) {
      if (state_->notices.message != error.what()) say(error.what());
    }
  };
  const double start = seconds_now();
  for (bool again = true; const std::optional<gl::Events> events = window.next_events(!again);) {
    Frame frame{seconds_now() - start, events->mouse};
    move_camera(frame.mouse);
    camera.size = window.size();
    for (const int key : events->keys) press(key);
    if (std::exchange(state_->is_closed, false)) return;
    if (on_drop && events->dropped) attempt([&] { on_drop(*events->dropped); });

    const auto attempting = [this](const std::function<void()>& controls) {
      return controls ? std::function([this, &controls] { attempt(controls); }) : nullptr;
    };
    window.lay_out({hides_panel ? nullptr : attempting(panel), attempting(menu)}, state_->notices);
    state_->frame_start = seconds_now();
    unless_too_large([&] {
      if (update) update(frame);
    });
    unless_too_large([&] { draw(); });
    state_->renderer.canvas().copy_to_window();
    window.present();
    if (std::exchange(state_->is_closed, false)) return;
    again = frame.again;
  }
}

int Viewer::panel_width() const {
  return state_->window && !hides_panel ? state_->window->panel_width() : 0;
}

}  // namespace rill::viewer
