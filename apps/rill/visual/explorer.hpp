#pragma once

#include "../fractal.hpp"

#include <rill/viewer/viewer.hpp>

namespace rill::app {

/// The window of `rill fractal`. Keys, the mouse and the panel change what is wanted, and each
/// frame works towards that for a few milliseconds.
class Explorer {
 public:
  Explorer(Location location, const FractalOptions& options);

  Report run();

 private:
  void add_sample_keys();
  void add_colour_keys();
  void add_own_keys();
  void lay_out_panel();
  void lay_out_menu();

  void open(const std::filesystem::path& path);
  void switch_set();
  void switch_backend();
  void reset(const Location& location);
  void save_picture();

  void follow(const viewer::Mouse& mouse);
  /// Gives up the present picture, if it is not the one that is wanted.
  void restart();
  void update(viewer::Frame& frame);
  void update_title(double time);

  viewer::Viewer viewer_;
  viewer::Drawable image_{viewer_, viewer::Primitive::image};

  Location location_;
  FractalOptions options_;
  Context context_ = Context::current();
  Palette first_palette_;
  int palette_number_ = 0;
  int animation_speed_ = 0;
  bool drags_constant_ = true;

  FractalRender render_;
  double last_frame_time_ = 0, frames_a_second_ = 0;
};

}  // namespace rill::app
