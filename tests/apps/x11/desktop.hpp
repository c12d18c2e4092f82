#pragma once

#include "apps/process.hpp"

#include <rill/models/picture.hpp>

namespace rill::test {

/// Whether Xvfb and xdotool are installed.
bool has_desktop();

/// An X server of the test's own, with one program's window in its top left corner.
class Desktop {
 public:
  /// Returns once the window has drawn. Throws if it does not.
  explicit Desktop(const Words& command, int dots_per_inch = 96);
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  Process& program() { return *program_; }

  /// Runs xdotool on words that spaces divide, with WINDOW for the window. Returns what it prints.
  std::string xdotool(const std::string& line) const;
  std::string title() const { return xdotool("getwindowname WINDOW"); }
  bool gets_title(std::string_view part) const;
  /// Slowly enough for the program to see each step in a frame of its own.
  void click(glm::ivec2 at) const;
  /// Does what a file manager does, by the XDND protocol, which xdotool does not speak.
  void drop(const std::filesystem::path& file) const;

  Picture picture() const;
  /// Waits for a while in which the program uses no processor time. Returns whether one came.
  bool rests() const;
  bool shows(const std::function<bool(const Picture&)>& condition) const;

 private:
  struct Connection;

  Process server_;
  std::string setting_;  // DISPLAY=:N
  std::unique_ptr<Connection> x_;
  std::unique_ptr<Process> program_;
  unsigned long window_ = 0;
};

}  // namespace rill::test
