#include "explorer.hpp"

#include <fmt/format.h>

namespace rill::app {

Explorer::Explorer(Location location, const FractalOptions& options)
    : viewer_({.size = options.size}),
      location_(std::move(location)),
      options_(options),
      first_palette_(options.palette),
      render_(location_, options_, true) {
  viewer_.moves_camera = false;
}

void Explorer::follow(const viewer::Mouse& mouse) {
  const glm::dvec2 size = options_.size;
  const auto in_widths = [&](glm::dvec2 pixels) { return pixels * glm::dvec2(1, -1) / size.x; };
  if (location_.is_julia && drags_constant_) {
    // A Julia set changes fast with c.
    location_.constant = location_.shifted(location_.constant, in_widths(mouse.left_drag) / 8.0);
  } else {
    location_.centre = location_.shifted(location_.centre, -in_widths(mouse.left_drag));
  }
  if (mouse.wheel != 0) {
    location_.zoom(std::pow(0.8, mouse.wheel), in_widths(mouse.at - size / 2.0));
  }
  // As in NVIDIA's sample, this drag sets a speed.
  if (const double speed = mouse.pull.y / size.y / 50; speed != 0) {
    location_.zoom(speed < 0 ? 1 + speed : 1 / (1 - std::min(speed, 0.5)));
  }
}

void Explorer::restart() {
  render_.set_palette(options_.palette);
  if (render_.location() == location_ && render_.options() == options_ &&
      render_.context() == context_) {
    return;
  }
  const ScopedContext scope(context_);
  try {
    FractalRender next(location_, options_, true);
    next.start_from(render_);
    render_ = std::move(next);
  } catch (const Error& error) {
    viewer_.say(error.what());
    location_ = render_.location();
    options_ = render_.options();
    context_ = render_.context();
  }
}

void Explorer::update(viewer::Frame& frame) {
  using namespace std::chrono_literals;
  options_.size = viewer_.camera.size;
  follow(frame.mouse);
  options_.palette.shift -= animation_speed_;
  const bool is_recoloured = render_.options().palette != options_.palette;
  restart();
  if (is_recoloured || !render_.is_complete()) {
    render_.advance(16ms);
    image_.texture.assign(render_.picture());
    update_title(frame.time);
  }
  frame.again = !render_.is_complete() || animation_speed_ != 0 || frame.mouse.pull.y != 0;
}

void Explorer::update_title(double time) {
  const double seconds = time - std::exchange(last_frame_time_, time);
  // A long gap is a rest, and not a frame.
  if (seconds > 0 && seconds < 1) frames_a_second_ += (1 / seconds - frames_a_second_) / 4;
  viewer_.set_title(fmt::format("rill: {} set, width {}, {} on {}, {:.0f} fps", set_name(location_),
                                location_.width.cut_to(4).text(),
                                precision_name(render_.precision()),
                                backend_name(context_.backend()), frames_a_second_));
}

Report Explorer::run() {
  add_sample_keys();
  add_colour_keys();
  add_own_keys();
  viewer_.panel = [this] { lay_out_panel(); };
  viewer_.menu = [this] { lay_out_menu(); };
  viewer_.on_message = say;
  viewer_.on_drop = [this](const std::filesystem::path& path) { open(path); };
  viewer_.show([this](viewer::Frame& frame) { update(frame); });
  return {"", fractal_facts(location_, options_, context_)};
}

Report explore(const FractalJob& job, BackendChoice backend) {
  const Location location = location_of(job);
  FractalOptions options = job.options;
  options.samples = job.samples.value_or(FractalOptions::most_samples);
  const ScopedContext scope(backend ? Context(*backend) : Context::best());
  return Explorer(location, options).run();
}

}  // namespace rill::app
