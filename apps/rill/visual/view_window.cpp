#include "view_window.hpp"

#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/models/linked_files.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

template <class Enum>
Enum next_of(Enum value, int count) {
  return static_cast<Enum>((static_cast<int>(value) + 1) % count);
}

}  // namespace

viewer::Up up_for(const ViewJob& job, const viewer::Model& model) {
  return job.z_is_up.value_or(model.up == viewer::Up::z) ? viewer::Up::z : viewer::Up::y;
}

viewer::Model open_model(const std::filesystem::path& path, const ViewJob& job,
                         const std::function<void(std::string_view)>& tell) {
  std::vector<std::string> notes;
  viewer::Model model = viewer::load_model(path, notes);
  model.up = up_for(job, model);
  for (const std::string& note : notes) tell(note);
  return model;
}

ViewWindow::ViewWindow(const ViewJob& job, viewer::Model model)
    : job_(job), viewer_({.output = job.output, .size = job.size}) {
  controls_.colouring = static_cast<viewer::Colouring>(job.colouring);
  controls_.crease_angle = job.options.creases.angle.value_or(180);
  if (const auto* adaptive = std::get_if<Adaptive>(&job.options.refinement)) {
    const bool by_edges = adaptive->criterion == Criterion::edge_length;
    (by_edges ? controls_.edge_length : controls_.tolerance) = adaptive->bound;
    controls_.mode = by_edges ? Mode::edge_length : Mode::tolerance;
    if (job.pixels) controls_.mode = Mode::pixels;
    controls_.pixels = job.pixels.value_or(controls_.pixels);
    controls_.cracks = adaptive->cracks;
  } else {
    controls_.mode = Mode::levels;
    controls_.uniform = std::get<Uniform>(job.options.refinement);
  }
  viewer_.camera.margin = viewer_.panel_width();
  open(job.input, std::move(model));
}

void ViewWindow::open(const std::filesystem::path& path, viewer::Model model) {
  const viewer::Look look =
      view_ ? view_->look : viewer::Look{job_.flat, job_.wireframe, job_.cage, job_.shadow};
  try {
    view_ = std::make_unique<viewer::ModelView>(viewer_, std::move(model), detail_for(controls_));
  } catch (const Error& error) {
    throw Error(path.string() + ": " + error.what());
  }
  view_->look = look;
  job_.input = path;
  saver_.name = path.stem().string() + "-smooth.ply";
}

viewer::Detail ViewWindow::detail_for(const Controls& controls) const {
  viewer::Detail detail{job_.options, std::nullopt, controls.colouring};
  detail.options.creases.angle.reset();
  if (controls.crease_angle < 180) detail.options.creases.angle = controls.crease_angle;
  if (controls.mode == Mode::levels) {
    detail.options.refinement = controls.uniform;
    return detail;
  }
  const auto* given = std::get_if<Adaptive>(&job_.options.refinement);
  const bool by_edges = controls.mode == Mode::edge_length;
  detail.options.refinement =
      Adaptive{by_edges ? Criterion::edge_length : Criterion::tolerance,
               by_edges ? controls.edge_length : controls.tolerance,
               given != nullptr ? given->max_level : std::nullopt, controls.cracks};
  if (controls.mode == Mode::pixels) detail.pixels = controls.pixels;
  return detail;
}

void ViewWindow::change(const Controls& controls) {
  view_->set_detail(detail_for(controls));
  controls_ = controls;
  viewer_.say("");
}

// Each step makes about four times as many triangles, or a quarter.
void ViewWindow::step(int finer) {
  Controls next = controls_;
  switch (next.mode) {
    case Mode::levels: next.uniform.levels = std::max(0, next.uniform.levels + finer); break;
    case Mode::edge_length: next.edge_length.value /= std::pow(2, finer); break;
    case Mode::tolerance: next.tolerance.value /= std::pow(4, finer); break;
    case Mode::pixels: next.pixels /= std::pow(4, finer); break;
  }
  change(next);
}

LeftOut ViewWindow::save_mesh(const std::filesystem::path& path) const {
  const viewer::Model& model = view_->model();
  Mesh mesh = model.original;
  relink_files(mesh.annotations, job_.input, path);
  const MeshFormat format = output_format(path, job_.prefers_ascii);
  MeshOutline saved = outline_of(mesh);
  if (model.is_cloud()) {
    write_mesh(path, mesh, format);
  } else {
    const SubdivideOptions options = options_for_original(model, view_->detail(), viewer_.camera);
    saved = subdivide_to_file(mesh, options, path, {.format = format}).outline;
  }
  LeftOut left_out = model.not_read;
  for (const Attribute& attribute : model.original.face_attributes) {
    if (std::ranges::contains(saved.blank.face_attributes, attribute.name, &Attribute::name))
      continue;
    left_out.push_back("face " + attribute.name);
  }
  std::ranges::move(not_written(saved, format), std::back_inserter(left_out));
  return left_out;
}

void ViewWindow::add_keys() {
  const auto on_key = [this](char key, const char* description, void (*edit)(Controls&)) {
    viewer_.on_key(key, description, [=, this] {
      Controls next = controls_;
      edit(next);
      change(next);
    });
  };
  const auto reframe = [this](viewer::Up up) {
    viewer_.camera = framing(view_->model(), viewer_.camera, up);
  };
  viewer_.on_key('R', "Reset the camera", [=, this] { reframe(viewer_.camera.up); });
  viewer_.on_key('U', "Turn y or z up", [=, this] { reframe(next_of(viewer_.camera.up, 2)); });
  viewer_.on_key('+', "Finer", [this] { step(1); });
  viewer_.on_key('-', "Coarser", [this] { step(-1); });
  on_key('A', "Next way to refine",
         [](Controls& controls) { controls.mode = next_of(controls.mode, 4); });
  on_key('T', "Next way with T-junctions",
         [](Controls& controls) { controls.cracks = next_of(controls.cracks, 3); });
  on_key('D', "Next colouring",
         [](Controls& controls) { controls.colouring = next_of(controls.colouring, 4); });
  viewer_.on_key('W', "Wireframe", [this] { view_->look.wireframe ^= true; });
  viewer_.on_key('F', "Flat or smooth shading", [this] { view_->look.flat ^= true; });
  viewer_.on_key('C', "Control cage", [this] { view_->look.cage ^= true; });
  saver_.add_keys();
}

std::string ViewWindow::size_text() const {
  const MeshOutline& outline = view_->summary().outline;
  return view_->model().is_cloud() ? counted(outline.vertices, "point", "points")
                                   : counted(outline.triangles, "triangle", "triangles");
}

void ViewWindow::run() {
  add_keys();
  viewer_.panel = [this] { lay_out_panel(); };
  viewer_.on_message = say;
  viewer_.on_drop = [this](const std::filesystem::path& path) {
    viewer_.say("");
    open(path, open_model(path, job_, [this](std::string_view note) { viewer_.say(note); }));
  };
  viewer_.show([this](viewer::Frame& /*frame*/) {
    viewer_.camera.margin = viewer_.panel_width();
    view_->update();
    viewer_.set_title(fmt::format("rill: {}, {}", job_.input.filename().string(), size_text()));
  });
}

}  // namespace rill::app
