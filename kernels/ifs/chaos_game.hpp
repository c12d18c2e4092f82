#pragma once

#include <rill/kernels/ifs/attractor.hpp>

#include <glm/mat4x4.hpp>

namespace rill {

/// Counts where a system's random walks land in a picture, in the context that is current when it
/// is made. The counts depend only on the arguments and on how many points have been played: not on
/// the back end, the threads or how the points were divided between calls.
class ChaosGame {
 public:
  /// `to_clip` takes points to the picture as OpenGL's matrices do. Without it, the attractor fills
  /// the picture.
  ChaosGame(const Attractor& attractor, glm::ivec2 size, std::uint64_t seed = 0,
            const std::optional<glm::dmat4>& to_clip = std::nullopt);

  /// Starts again, from another point of view.
  void restart(glm::ivec2 size, const glm::dmat4& to_clip);
  /// Plays that many more points.
  void play(std::int64_t points);
  std::int64_t played() const { return played_; }
  /// Where points land.
  const glm::dmat4& to_clip() const { return to_clip_; }

  /// Rows and columns, top row first, in a layer for each `map_colour` of the maps that led there.
  const Stream<std::uint64_t>& counts() const { return counts_; }

  /// The hue is that of the maps, and the brightness follows the logarithm of the density. `pixels`
  /// has the picture's rows and columns.
  void paint(const View<Colour>& pixels) const;
  Picture picture() const;

  /// The rows of a matrix, which take (x, y, z, 1) to three numbers.
  struct alignas(16) Rows {
    std::array<glm::vec4, 3> rows;
  };

 private:
  std::uint64_t seed_;
  std::int64_t played_ = 0;
  /// The walks are in floats, in a frame in which the attractor is at the origin and of size one.
  glm::dmat4 from_frame_{1};
  glm::dmat4 to_clip_{1};
  Stream<Rows> maps_;
  Stream<std::uint32_t> limits_;
  Stream<glm::vec3> starts_;
  Stream<std::uint64_t> counts_;
};

}  // namespace rill
