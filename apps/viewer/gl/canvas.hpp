#pragma once

#include <rill/models/picture.hpp>
#include <rill/viewer/gl/objects.hpp>

#include <optional>

namespace rill::viewer::gl {

/// Where the scene is drawn. It keeps the last picture, so that a window can redraw its panel
/// alone.
class Canvas {
 public:
  /// Makes it the target of drawing, with four samples a pixel or with one. Throws SizeError for a
  /// size that cannot be had.
  void begin(glm::ivec2 size, bool is_sampled);
  /// Averages the samples, if there are several.
  void resolve() const;

  void copy_to_window() const;
  Picture read() const;
  /// The depth buffer's value at a pixel, if anything is drawn there.
  std::optional<double> depth_at(glm::ivec2 pixel) const;

 private:
  struct Target {
    Object frame{glGenFramebuffers, glDeleteFramebuffers};
    Object colour{glGenRenderbuffers, glDeleteRenderbuffers};
    Object depth{glGenRenderbuffers, glDeleteRenderbuffers};
    glm::ivec2 size{};

    void bind(glm::ivec2 wanted, int samples);
  };

  Target sampled_, resolved_;
  bool is_sampled_ = false;
};

}  // namespace rill::viewer::gl
