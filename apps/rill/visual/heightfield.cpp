// The window of `rill heightfield`, or its picture.

#include "../heightfield.hpp"

#include "drawing_facts.hpp"
#include "saver.hpp"

#include <rill/viewer/panel.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

/// A picture or the wave, with the buffers that draw it.
class Terrain {
 public:
  Terrain(viewer::Viewer& viewer, const std::optional<GreyPicture>& picture)
      : whole_(picture ? std::optional(upload(*picture)) : std::nullopt),
        drawn_(whole_ ? std::optional(drawable_part(*whole_)) : std::nullopt),
        grid_(drawn_ ? drawn_->shape() : Shape(wave_side, wave_side)),
        drawable_(viewer, triangle_shape(grid_).size() > 0 ? viewer::Primitive::triangles
                                                           : viewer::Primitive::points) {
    drawable_.positions.resize(grid_);
    drawable_.normals.resize(grid_);
    drawable_.colours.resize(grid_);
    grid_triangles(grid_, drawable_.triangles.map(triangle_shape(grid_)));
    if (!picture) return;
    std::visit(
        [&](const auto& levels) {
          const auto [darkest, brightest] = std::ranges::minmax(levels);
          range_ = glm::vec2(darkest, brightest) / static_cast<float>(picture->white);
        },
        picture->levels);
  }

  bool is_wave() const { return !whole_; }
  const Shape& grid() const { return grid_; }
  viewer::Style& style() { return drawable_.style; }

  /// Of the darkest grey and the brightest.
  glm::vec2 heights(const HeightOptions& options) const {
    return options.scale * (options.sobel && whole_ ? glm::vec2(0, 1) : range_);
  }

  void fill(const HeightOptions& options, double time) {
    viewer::GlStorage::lend(std::array<viewer::GlStorage*, 3>{
        &drawable_.positions, &drawable_.normals, &drawable_.colours});
    const View<glm::vec3> positions = drawable_.positions.map();
    surface(drawn_, options, time).fill(positions, 0);
    grid_normals(positions, drawable_.normals.map());
    height_colours(positions, heights(options).x, heights(options).y, drawable_.colours.map());
  }

  LeftOut save(const std::filesystem::path& path, const HeightfieldJob& job) const {
    const MeshFormat format = output_format(path, job.prefers_ascii);
    write_surface(path, surface(whole_, job.options, job.time), format, job.normals);
    return not_written({{}, 0, 0, job.normals}, format);
  }

 private:
  /// The buffers take 52 bytes a vertex.
  static GreyView drawable_part(const GreyView& grey) {
    constexpr double most_vertices = 1 << 26;
    const auto step = static_cast<int>(
        std::ceil(std::sqrt(static_cast<double>(grey.shape().size()) / most_vertices)));
    if (step == 1) return grey;
    say(fmt::format("drawing one row and column in {}; a saved mesh has every pixel", step));
    return thinned(grey, step);
  }

  GridSurface surface(const std::optional<GreyView>& grey, const HeightOptions& options,
                      double time) const {
    return grey ? height_surface(*grey, options) : wave_surface(grid_, time, options.scale);
  }

  std::optional<GreyView> whole_, drawn_;
  Shape grid_;
  glm::vec2 range_{-0.5, 0.5};
  viewer::Drawable drawable_;
};

class HeightfieldWindow {
 public:
  HeightfieldWindow(const HeightfieldJob& job, const std::optional<GreyPicture>& picture)
      : job_(job), viewer_({.output = job.output, .size = job.size}) {
    open(job.image, picture);
  }

  Report run() {
    add_keys();
    viewer_.panel = [this] { lay_out_panel(); };
    viewer_.on_message = say;
    viewer_.on_drop = [this](const auto& path) { open(path, read_grey_picture(path)); };
    viewer_.show([this](viewer::Frame& frame) { update(frame); });
    return drawing_report(viewer_, job_.output, describe(terrain_->grid()),
                          facts_of(terrain_->grid()));
  }

 private:
  void open(const std::filesystem::path& path, const std::optional<GreyPicture>& picture) {
    terrain_ = std::make_unique<Terrain>(viewer_, picture);
    filled_with_.reset();
    name_ = picture ? path.filename().string() : "wave";
    saver_.name = std::filesystem::path(name_).stem().string() + "-surface.ply";
    viewer_.say("");
    frame_all();
  }

  void frame_all() {
    const glm::dvec2 sides(terrain_->grid().x, terrain_->grid().y);
    const glm::dvec2 half =
        job_.options.keeps_aspect ? sides / std::max(sides.x, sides.y) : glm::dvec2(1);
    const glm::dvec2 last = half - 2.0 * half / sides;
    const glm::vec2 heights = terrain_->heights(job_.options);
    viewer::Camera& camera = viewer_.camera;
    camera.margin = viewer_.panel_width();
    camera.look_from({0.35, 0.8, 1});
    camera.frame({{-half.x, std::min(heights.x, heights.y), -half.y},
                  {last.x, std::max(heights.x, heights.y), last.y}});
  }

  void update(viewer::Frame& frame) {
    frame.again = terrain_->is_wave() && !is_paused_;
    // It goes on from where it paused, however long the window then slept.
    if (frame.again && last_time_) job_.time += frame.time - *last_time_;
    last_time_ = frame.again ? std::optional(frame.time) : std::nullopt;

    viewer_.camera.margin = viewer_.panel_width();
    terrain_->style().wireframe = job_.wireframe;
    if (frame.again || filled_with_ != job_.options) terrain_->fill(job_.options, job_.time);
    filled_with_ = job_.options;
    const bool is_filtered = job_.options.sobel && !terrain_->is_wave();
    viewer_.set_title(
        fmt::format("rill: {}, {}{}", name_, describe(terrain_->grid()),
                    is_filtered ? fmt::format(", Sobel with gain {:.3g}", job_.options.gain) : ""));
  }

  void add_keys() {
    const auto multiplies = [this](char key, const char* description, float& value, float power) {
      viewer_.on_key(key, description, [&value, power] { value *= std::exp2(power); });
    };
    HeightOptions& options = job_.options;
    viewer_.on_key('R', "Reset the camera", [this] { frame_all(); });
    multiplies('+', "Higher", options.scale, 0.5);
    multiplies('-', "Lower", options.scale, -0.5);
    viewer_.on_key('E', "Sobel's edges, or the picture", [&] { options.sobel ^= true; });
    multiplies(']', "More gain", options.gain, 0.5);
    multiplies('[', "Less gain", options.gain, -0.5);
    viewer_.on_key('A', "Keep the picture's aspect", [&] { options.keeps_aspect ^= true; });
    viewer_.on_key('T', "Stop or start the wave", [this] { is_paused_ ^= true; });
    viewer_.on_key('W', "Wireframe", [this] { job_.wireframe ^= true; });
    saver_.add_keys();
  }

  void lay_out_panel() {
    namespace panel = viewer::panel;
    const auto slider = [](const char* label, float& value, double least, double most) {
      if (double wide = value; panel::slider(label, wide, least, most, "")) {
        value = static_cast<float>(wide);
      }
    };
    panel::heading(name_);
    panel::fact("Vertices", fmt::format("{} x {}", terrain_->grid().x, terrain_->grid().y));
    lay_out_drawing_facts(viewer_);
    panel::heading("Surface");
    slider("Scale", job_.options.scale, 0.01, 10);
    if (terrain_->is_wave()) {
      panel::checkbox("Pause", is_paused_);
    } else {
      panel::checkbox("Sobel filter", job_.options.sobel);
      if (job_.options.sobel) slider("Gain", job_.options.gain, 0.01, 100);
      panel::checkbox("Keep aspect", job_.options.keeps_aspect);
    }
    panel::beside();
    panel::checkbox("Wireframe", job_.wireframe);
    saver_.lay_out();
  }

  HeightfieldJob job_;
  std::string name_;
  bool is_paused_ = false;
  std::optional<double> last_time_;
  std::optional<HeightOptions> filled_with_;
  viewer::Viewer viewer_;
  Saver saver_{viewer_, [this](const auto& path) { return terrain_->save(path, job_); }};
  std::unique_ptr<Terrain> terrain_;
};

}  // namespace

Report show_heightfield(const HeightfieldJob& job, BackendChoice backend) {
  const std::optional<GreyPicture> picture = picture_of(job);
  const ScopedContext scope(choose_context(backend, job, workload_of(picture)));
  return HeightfieldWindow(job, picture).run();
}

}  // namespace rill::app
