#pragma once

#include <rill/kernels/subdivision/options.hpp>

namespace rill::subdivision {

/// Turns a bound in pixels into one in model units, place by place.
class Lens {
 public:
  /// No bound comes out below `finest`. Throws ArgumentError for a viewpoint that is no camera's.
  Lens(const Viewpoint& viewpoint, double bound, double finest);

  /// One over the strictest bound within a ball, or zero if that is out of view.
  RILL_KERNEL double scale(glm::dvec3 centre, double radius) const {
    const glm::dvec4 point(centre, 1);
    RILL_UNROLL
    for (const glm::dvec4& plane : planes_) {
      if (dot(plane, point) < -radius) return 0;
    }
    const double depth = dot(depth_, point) - radius * depth_slope_;
    return scale_at_depth_one_ / std::max(depth, least_depth_);
  }

 private:
  std::array<glm::dvec4, 6> planes_;  // each gives the distance from it, inwards
  glm::dvec4 depth_;                  // gives the clip coordinate w
  double depth_slope_, least_depth_, scale_at_depth_one_;
};

}  // namespace rill::subdivision
