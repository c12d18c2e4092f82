#include "drawing_facts.hpp"
#include "view_window.hpp"

#include <rill/viewer/model/kernels.hpp>
#include <rill/viewer/panel.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

namespace panel = viewer::panel;

template <class Enum>
bool enum_choice(const char* label, Enum& value, std::initializer_list<const char*> names) {
  int chosen = static_cast<int>(value);
  const bool has_changed = panel::choice(label, chosen, names);
  value = static_cast<Enum>(chosen);
  return has_changed;
}

bool length_slider(const char* label, Length& length, double diagonal, double least, double most) {
  double share = 100 * length.in_units(diagonal) / diagonal;
  if (!panel::slider(label, share, least, most, "%")) return false;
  length = percent(share);
  return true;
}

}  // namespace

bool ViewWindow::lay_out_refinement(Controls& controls) const {
  const double diagonal = view_->model().bounds.diagonal() / view_->model().scale;
  panel::heading("Subdivision");
  bool changed = enum_choice("Refine by", controls.mode,
                             {"Uniform level", "Edge length", "Tolerance", "Pixels in view"});
  switch (controls.mode) {
    case Mode::levels: changed |= panel::slider("Level", controls.uniform.levels, 0, 8); break;
    case Mode::edge_length:
      changed |= length_slider("Edge length", controls.edge_length, diagonal, 0.1, 20);
      break;
    case Mode::tolerance:
      changed |= length_slider("Tolerance", controls.tolerance, diagonal, 0.001, 2);
      break;
    case Mode::pixels:
      changed |= panel::slider("Tolerance", controls.pixels, 0.02, 20, " px");
      break;
  }
  changed |= panel::slider("Crease angle", controls.crease_angle, 0, 180,
                           controls.crease_angle < 180 ? "°" : "° (none)");
  if (controls.mode == Mode::levels) {
    changed |= panel::checkbox("On the limit surface", controls.uniform.limit);
  } else {
    changed |=
        enum_choice("T-junctions", controls.cracks, {"Repaired", "Left open", "Repairs alone"});
  }
  return changed;
}

bool ViewWindow::lay_out_display(Controls& controls) {
  panel::heading("Display");
  const bool changed =
      enum_choice("Colour", controls.colouring, {"The model's", "Plain", "By depth", "Repairs"});
  if (controls.colouring == viewer::Colouring::depth) {
    std::vector<Colour> colours;
    for (int level = 0; level <= view_->summary().depth; ++level) {
      colours.push_back(viewer::level_colour(level));
    }
    panel::legend(colours);
  }
  viewer::Look& look = view_->look;
  panel::checkbox("Wireframe", look.wireframe);
  panel::beside();
  panel::checkbox("Flat shading", look.flat);
  panel::checkbox("Control cage", look.cage);
  panel::beside();
  panel::checkbox("Shadow", look.shadow);
  return changed;
}

void ViewWindow::lay_out_facts() const {
  const MeshOutline& outline = view_->summary().outline;
  panel::heading(job_.input.filename().string());
  if (view_->model().is_cloud()) {
    panel::fact("Points", count_text(static_cast<double>(outline.vertices)));
  } else {
    panel::fact("Triangles", count_text(static_cast<double>(outline.triangles)));
    panel::fact("Subdivision", fmt::format("{:.1f} ms", view_->refine_ms()));
  }
  lay_out_drawing_facts(viewer_);
}

void ViewWindow::lay_out_panel() {
  Controls next = controls_;
  bool changed = false;
  lay_out_facts();
  if (!view_->model().is_cloud()) {
    changed |= lay_out_refinement(next);
    changed |= lay_out_display(next);
  }
  saver_.lay_out();
  // This may throw, so it waits until the panel is whole.
  if (changed) change(next);
}

}  // namespace rill::app
