#include <rill/viewer/camera.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <numbers>

namespace rill::viewer {
namespace {

constexpr double half_height = 0.25;  // of the picture, at distance one
constexpr double nearest = 0.02;
// In radii of the scene. Any closer, and the depth buffer could not tell its far side from the sky.
constexpr double least_distance = 2e-5;
constexpr double most_distance = 200;

/// The columns are right, up and backwards.
glm::dmat3 axes_of(const Camera& camera) {
  const glm::dmat4 turned = rotate(glm::dmat4(1), camera.yaw, {0, 1, 0});
  return upright(camera.up) * glm::dmat3(rotate(turned, -camera.pitch, {1, 0, 0}));
}

glm::dvec3 eye_of(const Camera& camera) {
  return camera.target + camera.distance * axes_of(camera)[2];
}

}  // namespace

glm::dmat3 upright(Up up) {
  return up == Up::y ? glm::dmat3(1) : glm::dmat3({1, 0, 0}, {0, 0, 1}, {0, -1, 0});
}

std::array<glm::dvec3, 8> corners_of(const Bounds& bounds) {
  std::array<glm::dvec3, 8> corners{};
  for (int at = 0; at < 8; ++at) {
    corners[at] = mix(bounds.low, bounds.high, glm::bvec3(at & 1, at & 2, at & 4));
  }
  return corners;
}

void Camera::frame(const Bounds& bounds, std::span<const glm::vec3> points) {
  const bool is_finite = std::isfinite(bounds.diagonal());
  const bool has_size = is_finite && bounds.diagonal() > 0;
  centre = is_finite ? (bounds.low + bounds.high) / 2.0 : glm::dvec3(0);
  const Bounds box = has_size ? bounds : Bounds{centre - 1.0, centre + 1.0};
  radius = box.diagonal() / 2;

  // Each side of the view's pyramid is pushed in until it touches a point.
  const glm::dmat3 axes = axes_of(*this);
  const glm::dvec2 room(std::max(size.x - margin, (size.x + 1) / 2), size.y);
  const glm::dvec2 slopes = half_height * glm::dvec2(0.88, 0.82) * room / room.y;
  glm::dvec2 below(-std::numeric_limits<double>::infinity());
  glm::dvec2 above = below;
  const auto touch = [&](glm::dvec3 point) {
    const glm::dvec3 seen = (point - centre) * axes;
    below = max(below, seen.z - glm::dvec2(seen) / slopes);
    above = max(above, seen.z + glm::dvec2(seen) / slopes);
  };
  if (has_size && !points.empty()) {
    std::ranges::for_each(points, touch);
  } else {
    std::ranges::for_each(corners_of(box), touch);
  }
  const glm::dvec2 needed = (above + below) / 2.0;
  distance = std::max({needed.x, needed.y, 1.2 * radius});
  target = centre + axes * glm::dvec3(slopes * (above - below) / 2.0, 0);
}

void Camera::frame(std::span<const glm::vec3> points) {
  Bounds bounds;
  for (const glm::dvec3 point : points) bounds.add(point);
  frame(bounds, points);
}

void Camera::look_from(glm::dvec3 direction) {
  const glm::dvec3 level = direction * upright(up);
  yaw = std::atan2(level.x, level.z);
  pitch = std::atan2(level.y, std::hypot(level.x, level.z));
}

void Camera::orbit(glm::dvec2 pixels) {
  using std::numbers::pi;
  const glm::dvec2 angles = pixels * (1.2 * pi / size.y);
  yaw -= angles.x;
  pitch = std::clamp(pitch + angles.y, -pi / 2, pi / 2);
}

void Camera::pan(glm::dvec2 pixels) {
  const double step = 2 * half_height * distance / size.y;
  target += axes_of(*this) * glm::dvec3(-pixels.x, pixels.y, 0) * step;
}

void Camera::zoom(double factor, glm::dvec3 point) {
  const glm::dvec3 back = axes_of(*this)[2];
  const glm::dvec3 offset = eye_of(*this) - point;
  const double depth = dot(offset, back);
  if (!(depth > 0)) return;
  distance = std::clamp(depth / factor, least_distance * radius, most_distance * radius);
  target = point + offset * (distance / depth) - distance * back;
}

glm::dmat4 Camera::view() const {
  return translate(glm::dmat4(transpose(axes_of(*this)) / distance), -eye_of(*this));
}

glm::dmat4 Camera::projection() const {
  const double farthest = 2 + (length(target - centre) + 50 * radius) / distance;
  const double pixel = nearest * half_height / size.y;
  const int shift = std::min(margin, size.x / 2);
  return glm::frustum(-pixel * (size.x + shift), pixel * (size.x - shift), -pixel * size.y,
                      pixel * size.y, nearest, farthest);
}

glm::dvec2 Camera::pixel_of(glm::dvec3 point) const {
  const glm::dvec4 clip = viewpoint().to_clip * glm::dvec4(point, 1);
  return (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * glm::dvec2(size);
}

glm::dvec3 Camera::point_at(glm::dvec2 pixel, std::optional<double> depth) const {
  const glm::dvec2 across = pixel / glm::dvec2(size) * 2.0 - 1.0;
  const glm::dvec4 seen =
      inverse(projection()) * glm::dvec4(across.x, -across.y, 2 * depth.value_or(0) - 1, 1);
  return eye_of(*this) + axes_of(*this) * glm::dvec3(seen) * distance / (depth ? seen.w : -seen.z);
}

}  // namespace rill::viewer
