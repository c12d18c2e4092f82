#pragma once

#include <rill/models/picture.hpp>
#include <rill/viewer/gl/program.hpp>

#include <optional>

namespace rill::viewer::gl {

/// Where the scene is drawn: a picture with one sample a pixel, and over that a layer with four,
/// for what has edges. Colours are premultiplied by their opacity. It keeps the last picture, so
/// that a window can redraw its panel alone.
///
/// Writing every sample of the layer costs a small GPU as much as 300,000 triangles do. So the
/// background stays out of it, and its colours are not cleared if its depths tell which are new.
class Canvas {
 public:
  /// Makes the picture the target of drawing. Throws SizeError, and keeps the last picture, for a
  /// size that cannot be had.
  void begin(glm::ivec2 size, bool has_layer);
  /// Makes the layer the target. `writes_depth` says that all that is drawn there will.
  void begin_layer(bool writes_depth);
  /// Averages the layer's samples, and blends them into the picture.
  void end_layer();

  void copy_to_window() const;
  Picture read() const;
  /// The layer's depth at a pixel, if anything is drawn there.
  std::optional<double> depth_at(glm::ivec2 pixel) const;

 private:
  struct Target {
    Object frame{glGenFramebuffers, glDeleteFramebuffers};
    Object colour{glGenTextures, glDeleteTextures};
    Object depth{glGenTextures, glDeleteTextures};
    glm::ivec2 size{};

    /// With no samples it has plain textures.
    void resize(glm::ivec2 wanted, int samples);
  };

  /// The picture's depths serve only to read the layer's.
  Target picture_, layer_;
  std::optional<Program> blender_;
  bool has_layer_ = false, has_stale_colours_ = false;
};

}  // namespace rill::viewer::gl
