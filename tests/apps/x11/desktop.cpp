#include "desktop.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <unistd.h>

#include <sstream>

namespace rill::test {

struct Desktop::Connection {
  explicit Connection(const std::string& name) : display(XOpenDisplay(name.c_str())) {
    if (display == nullptr) throw Error("cannot connect to Xvfb");
    // A window may change size between two requests.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { XCloseDisplay(display); }

  Atom atom(const char* name) const { return XInternAtom(display, name, False); }

  void set_text(Window window, Atom property, Atom type, const std::string& text) const {
    XChangeProperty(display, window, property, type, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(text.data()),
                    static_cast<int>(text.size()));
    XSync(display, False);
  }

  void send(Window window, XEvent event) const {
    XSendEvent(display, window, False, 0, &event);
    XSync(display, False);
  }

  Display* display;
};

bool has_desktop() {
  static const bool has =
      Process({"sh", "-c", "command -v Xvfb && command -v xdotool"}).wait() == 0;
  return has;
}

Desktop::Desktop(const Words& command, int dots_per_inch)
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"}) {
  if (!eventually([&] { return server_.out().ends_with('\n'); })) throw Error(server_.errors());
  const std::string name = std::to_string(std::stoi(server_.out())).insert(0, 1, ':');
  setting_ = "DISPLAY=" + name;
  x_ = std::make_unique<Connection>(name);
  x_->set_text(DefaultRootWindow(x_->display), XA_RESOURCE_MANAGER, XA_STRING,
               "Xft.dpi: " + std::to_string(dots_per_inch) + "\n");
  xdotool("mousemove 1399 999");

  program_ = std::make_unique<Process>(command, Words{setting_});
  const bool has_drawn =
      eventually([&] {
        std::istringstream(xdotool("search --onlyvisible --name ^rill")) >> window_;
        return window_ != 0;
      }) &&
      shows([](const Picture& picture) { return picture.at(0, 0).r > 0; });
  if (!has_drawn) throw Error("no window has drawn: " + program_->errors());
  xdotool("windowfocus --sync WINDOW");
}

Desktop::~Desktop() = default;

std::string Desktop::xdotool(const std::string& line) const {
  Words words{"xdotool"};
  std::istringstream text(line);
  for (std::string word; text >> word;) {
    words.push_back(word == "WINDOW" ? std::to_string(window_) : word);
  }
  Process tool(words, {setting_});
  tool.wait();
  return tool.out();
}

bool Desktop::gets_title(std::string_view part) const {
  return eventually([&] { return title().contains(part); });
}

void Desktop::click(glm::ivec2 at) const {
  xdotool("mousemove " + std::to_string(at.x) + " " + std::to_string(at.y));
  rests();
  xdotool("click 1");
  rests();
}

void Desktop::drop(const std::filesystem::path& file) const {
  Display* display = x_->display;
  const Window source =
      XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  const Atom uri_list = x_->atom("text/uri-list");
  XSetSelectionOwner(display, x_->atom("XdndSelection"), source, CurrentTime);
  const auto tell = [&](const char* type, long second, unsigned long third) {
    XEvent event{.xclient = {ClientMessage, 0, True, display, window_, x_->atom(type), 32, {}}};
    std::ranges::copy(std::array{static_cast<long>(source), second, static_cast<long>(third)},
                      event.xclient.data.l);
    x_->send(window_, event);
  };
  constexpr long version = 5;
  tell("XdndEnter", version << 24, uri_list);
  tell("XdndDrop", 0, CurrentTime);

  XEvent event{};
  if (!eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &event) == True; })) {
    throw Error("the window did not ask what was dropped");
  }
  const XSelectionRequestEvent& asked = event.xselectionrequest;
  x_->set_text(asked.requestor, asked.property, uri_list,
               "file://" + absolute(file).string() + "\r\n");
  x_->send(asked.requestor,
           {.xselection = {SelectionNotify, 0, True, display, asked.requestor, asked.selection,
                           uri_list, asked.property, asked.time}});
}

Picture Desktop::picture() const {
  XWindowAttributes window{};
  XImage* image = nullptr;
  if (!eventually([&] {
        XGetWindowAttributes(x_->display, window_, &window);
        image =
            XGetImage(x_->display, window_, 0, 0, window.width, window.height, AllPlanes, ZPixmap);
        return image != nullptr;
      })) {
    throw Error("the window is gone: " + program_->errors());
  }
  Picture picture{{image->width, image->height},
                  Array<Colour>(std::int64_t{image->width} * image->height)};
  for (int at = 0; Colour& pixel : picture.pixels) {
    const unsigned long bits = XGetPixel(image, at % image->width, at / image->width);
    pixel = Colour(bits >> 16, bits >> 8, bits, 255);
    ++at;
  }
  XDestroyImage(image);
  return picture;
}

bool Desktop::rests() const {
  return eventually([&] {
    const std::string before = program_->processor_use();
    usleep(150'000);
    return program_->processor_use() == before;
  });
}

bool Desktop::shows(const std::function<bool(const Picture&)>& condition) const {
  return eventually([&] { return condition(picture()); });
}

}  // namespace rill::test
