#include "explorer.hpp"
#include "saver.hpp"

#include <rill/kernels/fractal/fractal.hpp>
#include <rill/models/file_error.hpp>
#include <rill/viewer/panel.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

constexpr const char* params_file = "params.txt";
constexpr int fastest_animation = 8;

std::string point_text(const DecimalPoint& point) {
  return fmt::format("{},{}", point.re.text(), point.im.text());
}

}  // namespace

void Explorer::open(const std::filesystem::path& path) {
  const LocationFile file = read_location(path, options_.size);
  location_ = file.location;
  viewer_.say("");
  for (const std::string& note : file.notes) viewer_.say(note);
}

void Explorer::reset(const Location& location) {
  location_ = location;
  options_.palette = first_palette_;
  palette_number_ = 0;
  drags_constant_ = true;
  animation_speed_ = 0;
}

void Explorer::switch_set() {
  if (location_.is_julia) {
    reset({});
    return;
  }
  const Location saved = std::filesystem::exists(params_file)
                             ? read_location(params_file, options_.size).location
                             : Location();
  location_ = saved.is_julia ? saved : Location::julia();
  drags_constant_ = true;
}

void Explorer::switch_backend() {
  context_ = Context(context_.backend() == Backend::cpu ? Backend::cuda : Backend::cpu);
}

void Explorer::save_picture() {
  if (render_.samples() == 0) throw Error("not saved, since the picture is not ready");
  Picture picture{render_.options().size, Array<Colour>(render_.picture().size())};
  streamWrite(render_.picture(), picture.pixels);
  save_as_new(viewer_, "fractal", ".png", [&](const std::filesystem::path& path) {
    write_picture(path, picture, captions_for(render_.location()));
    return LeftOut();
  });
}

void Explorer::add_sample_keys() {
  viewer_.list_gesture("Drag", "Pan, or change a Julia set's c");
  viewer_.list_gesture("Wheel", "Zoom at the cursor");
  viewer_.list_gesture("Middle drag", "Keep zooming; so does Shift");
  viewer_.list_gesture("Right click", "Choose the precision");
  viewer_.on_keys("4682", "Move left, right, up, down", [this](int place) {
    constexpr std::array<glm::dvec2, 4> ways{{{-1, 0}, {1, 0}, {0, 1}, {0, -1}}};
    location_.centre = location_.shifted(location_.centre, 0.05 * ways.at(place));
  });
  viewer_.on_keys("+-", "Zoom in, out",
                  [this](int place) { location_.zoom(place == 0 ? 1 / 1.1 : 1.1); });
  viewer_.on_keys("dD", "Double, halve the iteration limit", [this](int place) {
    const int limit = location_.limit();
    location_.iterations =
        std::clamp(place == 0 ? 2 * limit : limit / 2, 2, Location::most_iterations);
  });
  viewer_.on_key('J', "Julia or Mandelbrot", [this] { switch_set(); });
  viewer_.on_key('M', "Drag c, or pan", [this] { drags_constant_ ^= location_.is_julia; });
  viewer_.on_key('S', "GPU or CPU", [this] { switch_backend(); });
  viewer_.on_key('E', "Reset",
                 [this] { reset(location_.is_julia ? Location::julia() : Location()); });
  viewer_.on_key('P', "Write params.txt", [this] {
    std::string said = fmt::format("saved {}", params_file);
    if (std::filesystem::exists(params_file)) {
      const std::filesystem::path kept = free_name(params_file, ".txt");
      if (std::error_code error; !std::filesystem::copy_file(params_file, kept, error)) {
        throw_file_error(kept, error.message());
      }
      said += "; the one before is now " + kept.string();
    }
    write_params(params_file, location_);
    viewer_.say(said);
  });
  viewer_.on_key('O', "Read params.txt", [this] {
    const Location saved = read_location(params_file, options_.size).location;
    location_ = {saved.centre, saved.width, location_.is_julia, saved.constant,
                 location_.iterations};
  });
  viewer_.on_key('?', "Print the location", [this] {
    const std::string constant = point_text(location_.constant);
    say(fmt::format("--center {} --width {} --iterations {}{} (palette {}, c {})",
                    point_text(location_.centre), location_.width.text(), location_.limit(),
                    location_.is_julia ? " --julia " + constant : "", palette_number_, constant));
  });
  viewer_.on_key('Q', "Quit", [this] { viewer_.close(); });
}

void Explorer::add_colour_keys() {
  Palette& palette = options_.palette;
  viewer_.on_keys("cC", "Next, previous classic palette", [&](int place) {
    if (palette.kind == Palette::classic) palette_number_ += place == 0 ? 1 : -1;
    palette = {Palette::classic, Palette::numbered(palette_number_).multipliers, palette.shift};
  });
  viewer_.on_keys("rgbRGB", "Lower, raise a classic multiplier", [&](int place) {
    palette.kind = Palette::classic;
    palette.multipliers[place % 3] += place < 3 ? -1 : 1;
  });
  viewer_.on_keys("aA", "Animate the colours, either way", [this](int place) {
    const int step = place == 0 ? 1 : -1;
    const bool is_against = animation_speed_ * step < 0;
    animation_speed_ =
        is_against ? 0 : std::clamp(animation_speed_ + step, -fastest_animation, fastest_animation);
  });
  viewer_.on_key('T', "Next palette", [&] {
    palette.kind = static_cast<Palette::Kind>((palette.kind + 1) % Palette::names.size());
  });
}

void Explorer::add_own_keys() {
  viewer_.on_key('I', "Let the limit follow the zoom", [this] { location_.iterations.reset(); });
  viewer_.on_key('F', "Save the picture", [this] { save_picture(); });
  viewer_.on_key('N', "Hide or show the panel", [this] { viewer_.hides_panel ^= true; });
}

void Explorer::lay_out_menu() {
  for (int place = 0; place < std::ssize(precision_names); ++place) {
    const auto precision = static_cast<Precision>(place);
    if (viewer::panel::menu_item(precision_names.at(place), precision == options_.precision)) {
      options_.precision = precision;
    }
  }
}

void Explorer::lay_out_panel() {
  namespace panel = viewer::panel;
  const auto show_point = [](const char* label, const DecimalPoint& point) {
    panel::fact(label, point.re.cut_to(10).text());
    panel::fact("", point.im.cut_to(10).text() + " i");
  };
  panel::heading(fmt::format("{} set", set_name(location_)));
  show_point("Centre", location_.centre);
  panel::fact("Width", location_.width.cut_to(4).text());
  if (location_.is_julia) {
    show_point("c", location_.constant);
    panel::checkbox("Dragging changes c", drags_constant_);
  }
  panel::fact("Iterations", count_text(location_.limit()));
  panel::fact("Samples", fmt::format("{} of {}", render_.samples(), options_.samples));
  if (int kind = options_.palette.kind; panel::choice("Palette", kind, Palette::names)) {
    options_.palette.kind = static_cast<Palette::Kind>(kind);
  }
  if (panel::button("Save the picture")) save_picture();
}

}  // namespace rill::app
