#include <rill/kernels/subdivision/adaptive/lens.hpp>

#include <glm/matrix.hpp>

namespace rill::subdivision {

Lens::Lens(const Viewpoint& viewpoint, double bound, double finest) {
  const glm::dmat4 rows = transpose(viewpoint.to_clip);
  const auto slope = [](glm::dvec4 row) { return length(glm::dvec3(row)); };
  for (int side = 0; side < 6; ++side) {
    const glm::dvec4 plane = rows[3] + (side % 2 == 0 ? 1.0 : -1.0) * rows[side / 2];
    // A far plane at infinity has no slope.
    planes_[side] = plane / std::max(slope(plane), std::numeric_limits<double>::min());
  }
  depth_ = rows[3];
  depth_slope_ = slope(depth_);

  // At the picture's corners, a step in depth moves a point across it too.
  const glm::dvec2 half = viewpoint.pixels / 2.0;
  const double across = std::max(slope(rows[0]) * half.x, slope(rows[1]) * half.y);
  scale_at_depth_one_ = std::hypot(across, depth_slope_ * length(half)) / bound;
  const double near = 1 / (inverse(viewpoint.to_clip) * glm::dvec4(0, 0, -1, 1)).w;
  if (!(near > 0) || !std::isfinite(scale_at_depth_one_) || !(std::min(half.x, half.y) > 0)) {
    throw ArgumentError("the viewpoint needs a size above zero, and a camera's matrix");
  }
  least_depth_ = std::max(near, scale_at_depth_one_ * finest);
}

}  // namespace rill::subdivision
