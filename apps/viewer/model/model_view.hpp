#pragma once

#include <rill/kernels/subdivision/subdivider.hpp>
#include <rill/viewer/model/model.hpp>
#include <rill/viewer/viewer.hpp>

namespace rill::viewer {

enum class Colouring : std::uint8_t { model, plain, depth, repairs };

/// What a model is refined by. Lengths are in the original's units.
struct Detail {
  SubdivideOptions options = {};
  /// With this, an Adaptive refinement follows the camera, and this is its bound in pixels.
  std::optional<double> pixels = std::nullopt;
  Colouring colouring = Colouring::model;
};

/// What can change without refining.
struct Look {
  bool flat = false, wireframe = false, cage = false, shadow = true;
};

/// The camera that a model is first seen through: `camera`, turned and moved to frame it.
Camera framing(const Model& model, Camera camera, Up up);

/// What makes of `model.original` the mesh that is drawn for that detail and camera.
SubdivideOptions options_for_original(const Model& model, const Detail& detail,
                                      const Camera& camera);

/// Shows a model, subdivided live. The scene's coordinates are those of `model.drawn`.
class ModelView {
 public:
  /// Frames it. If this throws, the viewer is as it was.
  ModelView(Viewer& viewer, Model model, const Detail& detail);

  /// Refines now. If this throws, as for a result that cannot fit, the scene is as it was.
  void set_detail(const Detail& detail);
  /// Call it before each frame. It applies `look`, and refines again if the detail follows a camera
  /// that has moved. After a failure it waits for the next move.
  void update();

  const Model& model() const { return model_; }
  const Detail& detail() const { return detail_; }
  const SubdivisionSummary& summary() const { return summary_; }
  double refine_ms() const { return refine_ms_; }
  Drawable& surface() { return surface_; }

  Look look;

 private:
  /// What a Subdivider has to be made anew for.
  struct Preparation {
    std::optional<double> crease_angle;
    std::vector<glm::uvec2> crease_edges;
    bool keeps_boundary, stitches, checks, marks, is_double;

    bool operator==(const Preparation&) const = default;
  };

  void show_cloud();
  void show_cage();
  const Subdivider& prepared(const Detail& detail, const Camera& camera);
  StreamSubdivision refine(const Detail& detail, const Camera& camera);
  void fill(const StreamSubdivision& result, const Detail& detail, const Camera& camera);
  void show(const Detail& detail, const Camera& camera);

  Viewer* viewer_;
  Model model_;
  Detail detail_;
  Camera refined_for_;
  std::optional<Up> shadow_for_;
  std::optional<Preparation> preparation_;
  std::optional<Subdivider> subdivider_;
  SubdivisionSummary summary_;
  double refine_ms_ = 0;
  Drawable surface_, cage_, ground_;
};

}  // namespace rill::viewer
