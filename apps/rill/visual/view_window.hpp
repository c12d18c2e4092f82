#pragma once

#include "../command.hpp"
#include "saver.hpp"

#include <rill/viewer/model/model_view.hpp>

namespace rill::app {

viewer::Up up_for(const ViewJob& job, const viewer::Model& model);

/// Reads a model and its texture, turns it as the job asks, and says what was odd about it.
viewer::Model open_model(const std::filesystem::path& path, const ViewJob& job,
                         const std::function<void(std::string_view)>& tell);

/// The window of `rill view`, or its picture: the model, the keys and the panel.
class ViewWindow {
 public:
  ViewWindow(const ViewJob& job, viewer::Model model);

  /// Returns when the window is closed, or the picture written.
  void run();

  const viewer::Viewer& viewer() const { return viewer_; }
  const viewer::ModelView& view() const { return *view_; }
  /// "14,400 triangles", or a cloud's points.
  std::string size_text() const;

 private:
  enum class Mode : std::uint8_t { levels, edge_length, tolerance, pixels };

  /// The panel's values. It remembers those of the modes that are not in use.
  struct Controls {
    Mode mode = Mode::tolerance;
    Uniform uniform{2};
    Length edge_length = percent(1), tolerance = percent(0.01);
    double pixels = 0.5;
    double crease_angle = 180;  // none
    Cracks cracks = Cracks::repair;
    viewer::Colouring colouring = viewer::Colouring::model;
  };

  void open(const std::filesystem::path& path, viewer::Model model);
  viewer::Detail detail_for(const Controls& controls) const;
  /// Keeps the controls as they were if the change cannot be carried out.
  void change(const Controls& controls);
  void step(int finer);
  LeftOut save_mesh(const std::filesystem::path& path) const;
  void add_keys();

  void lay_out_panel();
  bool lay_out_refinement(Controls& controls) const;
  bool lay_out_display(Controls& controls);
  void lay_out_facts() const;

  ViewJob job_;
  Controls controls_;
  viewer::Viewer viewer_;
  Saver saver_{viewer_, [this](const auto& path) { return save_mesh(path); }};
  std::unique_ptr<viewer::ModelView> view_;
};

}  // namespace rill::app
