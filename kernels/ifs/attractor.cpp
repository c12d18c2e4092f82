#include <rill/kernels/ifs/attractor.hpp>
#include <rill/kernels/ifs/dice.hpp>
#include <rill/models/printable.hpp>

#include <fmt/format.h>

#include <numbers>
#include <numeric>

namespace rill {
namespace ifs {
namespace {

using Points = std::vector<glm::dvec3>;

/// The most that it grows a length by, give or take a small factor.
double size_of(const glm::dmat3& matrix) {
  return std::hypot(length(matrix[0]), length(matrix[1]), length(matrix[2]));
}

/// The factor by which each of a sequence of maps scales lengths, in the long run.
double growth_of(int steps, const auto& next_map) {
  glm::dmat3 product(1);
  double logarithm = 0;
  for (int step = 0; step < 2 * steps; ++step) {
    product = next_map().linear * product;
    const double size = size_of(product);
    if (size == 0) return 0;
    product /= size;
    if (step >= steps) logarithm += std::log(size);
  }
  return std::exp(logarithm / steps);
}

std::vector<double> chances_of(const Ifs& ifs) {
  const bool has_weights = std::ranges::any_of(ifs.maps, [](auto& map) { return map.weight > 0; });
  std::vector<double> chances;
  for (const IfsMap& map : ifs.maps) {
    // One that flattens the shape gets a small chance too.
    const double area = std::pow(std::abs(determinant(map.linear)), 2.0 / 3);
    chances.push_back(has_weights ? std::max(map.weight, 0.0) : std::max(area, 0.005));
  }
  const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance /= sum;
  return chances;
}

glm::dvec3 farthest(const Points& points, glm::dvec3 direction) {
  return std::ranges::max(points, {}, [&](glm::dvec3 point) { return dot(point, direction); });
}

/// The farthest in each of many directions, which spiral round the sphere.
Points outermost(const Points& points) {
  constexpr int directions = 96;
  Points found;
  for (int at = 0; at < directions; ++at) {
    const double z = (2 * at + 1.0) / directions - 1;
    const double turn = 2 * std::numbers::pi * std::numbers::phi * (at + 1);
    const glm::dvec3 point =
        farthest(points, {std::sqrt(1 - z * z) * glm::dvec2(std::cos(turn), std::sin(turn)), z});
    if (!std::ranges::contains(found, point)) found.push_back(point);
  }
  return found;
}

/// The game seldom reaches the tips, but the images of outer points lead to them.
Points tips_of(const Ifs& ifs, Points points) {
  const std::size_t rounds = std::min<std::size_t>(48, 4096 / ifs.maps.size());
  points = outermost(points);
  for (std::size_t round = 0; round < rounds; ++round) {
    Points images = points;
    for (const IfsMap& map : ifs.maps) std::ranges::transform(points, back_inserter(images), map);
    points = outermost(images);
  }
  return points;
}

Points without_strays(Points points) {
  const glm::dvec3 typical = points.back();
  std::ranges::sort(points, {}, [&](glm::dvec3 point) { return distance(point, typical); });
  points.resize(points.size() * 98 / 100);
  return points;
}

Bounds box_round(const Points& points, const glm::dmat3& axes = glm::dmat3(1)) {
  Bounds box;
  for (const glm::dvec3 point : points) box.add(point * axes);
  return box;
}

glm::dmat3 axes_facing(glm::dvec3 eye) {
  const bool is_upright = eye.x == 0 && eye.z == 0;
  const glm::dvec3 right = is_upright ? glm::dvec3(1, 0, 0) : normalize(cross({0, 1, 0}, eye));
  return {right, cross(normalize(eye), right), normalize(eye)};
}

[[noreturn]] void refuse(const Ifs& ifs, std::string_view cause) {
  throw ArgumentError(printable(fmt::format("the system '{}' {}", ifs.name, cause)));
}

}  // namespace
}  // namespace ifs

Attractor::Attractor(const Ifs& ifs)
    : system(ifs),
      chances(ifs::chances_of(ifs)),
      axes(ifs::axes_facing(ifs.normal.value_or(glm::dvec3(0.53, 0.34, 0.78)))) {
  if (ifs.maps.empty()) ifs::refuse(ifs, "has no maps");
  const std::vector<std::uint32_t> limits = ifs::limits_of(chances);
  ifs::Dice dice(0, 0);
  const auto random_map = [&]() -> const IfsMap& { return ifs.maps[dice.pick(limits)]; };
  const double growth = ifs::growth_of(4096, random_map);
  if (!(growth < 0.9995)) {
    ifs::refuse(ifs, fmt::format("diverges: on average its maps scale lengths by {:.3g}, and they "
                                 "must shrink them",
                                 std::isnan(growth) ? HUGE_VAL : growth));
  }

  // Enough steps for the start to be forgotten.
  const int unseen = 256 + static_cast<int>(-40 / std::log(growth));
  glm::dvec3 point(0);
  for (int step = -unseen; step < 4096; ++step) {
    point = random_map()(point);
    if (!(length(point) < 1e30)) ifs::refuse(ifs, "goes past 1e30, which is too far to draw");
    if (step >= 0) sample.push_back(point);
  }

  for (int at = 0; at < std::ssize(ifs.maps) && !stretching_map; ++at) {
    if (!(ifs::growth_of(256, [&] { return ifs.maps[at]; }) < 1.005)) stretching_map = at;
  }
  extremes =
      stretching_map ? ifs::outermost(ifs::without_strays(sample)) : ifs::tips_of(ifs, sample);
}

Bounds Attractor::bounds(const glm::dmat3& frame) const { return ifs::box_round(extremes, frame); }

Mesh outline_seed(const Attractor& attractor) {
  const Bounds box = attractor.bounds();
  const glm::dvec3 centre = (box.low + box.high) / 2.0;
  const double size = box.diagonal() > 1e-9 * box.reach() + 1e-30 ? box.diagonal() : 1;
  if (!attractor.system.normal) {
    const glm::dvec3 half = max(box.high - centre, size / 100);
    return box_seed(centre - half, centre + half);
  }

  // The directions are askew, so that none is square to an upright or a level side.
  constexpr int directions = 12;
  ifs::Points corners;
  for (int at = 0; at < directions; ++at) {
    const double turn = 2 * std::numbers::pi * (at + 0.1) / directions;
    const glm::dvec3 corner = ifs::farthest(
        attractor.extremes, attractor.axes * glm::dvec3(std::cos(turn), std::sin(turn), 0));
    const auto is_near = [&](glm::dvec3 other) { return distance(corner, other) < size / 100; };
    if (std::ranges::none_of(corners, is_near)) corners.push_back(corner);
  }
  if (corners.size() >= 3) return polygon_seed(corners);
  // It lies on a line, or is a point.
  const glm::dvec3 along = corners.size() == 2 ? corners[0] - centre : attractor.axes[0] * size;
  const glm::dvec3 across = cross(attractor.axes[2], along) / 4.0;
  return polygon_seed(std::array{centre + along, centre + across, centre - along, centre - across});
}

Mesh fitted_seed(const Mesh& shape, const Attractor& attractor) {
  const glm::dmat3 axes = attractor.system.normal ? attractor.axes : glm::dmat3(1);
  ifs::Points points;
  for (std::size_t at = 0; at < shape.vertex_count(); ++at) points.push_back(shape.position(at));
  const Bounds from = ifs::box_round(points);
  const Bounds to = attractor.bounds(axes);
  double scale = HUGE_VAL;
  for (int axis = 0; axis < 3; ++axis) {
    const double room = to.high[axis] - to.low[axis];
    if (room > to.diagonal() / 100) scale = std::min(scale, room / (from.high - from.low)[axis]);
  }
  if (std::isinf(scale)) scale = 1;
  for (glm::dvec3& point : points) {
    point = axes * (scale * (point - (from.low + from.high) / 2.0) + (to.low + to.high) / 2.0);
  }
  return {Array<glm::dvec3>(points), shape.triangles};
}

}  // namespace rill
