#include "compare.hpp"

#include "support/mesh_measures.hpp"

#include <array>
#include <stdexcept>
#include <vector>

namespace rill::test {
namespace {

using Corners = std::array<glm::dvec3, 3>;

Corners corners_of(const Mesh& mesh, std::size_t face) {
  const Triangle triangle = mesh.triangles[face];
  return {mesh.position(triangle.x), mesh.position(triangle.y), mesh.position(triangle.z)};
}

/// Points in order along a skew line, so that those near a place are quick to find.
class Sweep {
 public:
  template <class PointAt>
  Sweep(std::size_t count, const PointAt& point_at) {
    for (std::size_t at = 0; at < count; ++at) entries_.emplace_back(key(point_at(at)), at);
    std::ranges::sort(entries_);
  }

  template <class Accept>
  bool any_near(glm::dvec3 point, double tolerance, const Accept& accept) const {
    const auto first = std::ranges::lower_bound(entries_, Entry(key(point) - tolerance, 0));
    const auto last = std::ranges::upper_bound(entries_, Entry(key(point) + tolerance, SIZE_MAX));
    return std::any_of(first, last, [&](const Entry& entry) { return accept(entry.second); });
  }

 private:
  using Entry = std::pair<double, std::size_t>;
  static double key(glm::dvec3 point) { return dot(point, glm::dvec3(0.3719, 0.5477, 0.7411)); }
  std::vector<Entry> entries_;
};

bool same_corners(Corners a, const Corners& b, double tolerance) {
  const auto near = [&](glm::dvec3 p, glm::dvec3 q) { return distance(p, q) <= tolerance; };
  for (int turn = 0; turn < 3; ++turn, std::ranges::rotate(a, a.begin() + 1)) {
    if (std::ranges::equal(a, b, near)) return true;
  }
  return false;
}

double distance_to(glm::dvec3 point, const Corners& corners) {
  const glm::dvec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  bool is_above = length(normal) > 0;
  double nearest = std::numeric_limits<double>::infinity();
  for (int side = 0; side < 3; ++side) {
    const glm::dvec3 along = corners[(side + 1) % 3] - corners[side];
    const glm::dvec3 offset = point - corners[side];
    const double squared = dot(along, along);
    const double share = squared > 0 ? glm::clamp(dot(offset, along) / squared, 0.0, 1.0) : 0;
    nearest = std::min(nearest, length(offset - share * along));
    is_above = is_above && dot(cross(along, offset), normal) >= 0;
  }
  return is_above ? std::abs(dot(point - corners[0], normalize(normal))) : nearest;
}

}  // namespace

double diagonal(const Mesh& mesh) {
  const auto [low, high] = corners_of_box(mesh);
  return distance(low, high);
}

double longest_edge(const Mesh& mesh) {
  double longest = 0;
  for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
    const auto [a, b, c] = corners_of(mesh, face);
    longest = std::max({longest, distance(a, b), distance(b, c), distance(c, a)});
  }
  return longest;
}

std::int64_t euler_number(const Mesh& mesh) {
  return static_cast<std::int64_t>(mesh.vertex_count() + mesh.triangles.size()) -
         edge_census(mesh).all;
}

std::int64_t unmatched_triangles(const Mesh& a, const Mesh& b, double tolerance) {
  const auto centre = [](const Corners& at) { return (at[0] + at[1] + at[2]) / 3.0; };
  const Sweep sweep(b.triangles.size(), [&](auto face) { return centre(corners_of(b, face)); });
  std::vector<bool> is_taken(b.triangles.size());
  std::int64_t unmatched = std::ssize(a.triangles) + std::ssize(b.triangles);
  for (std::size_t face = 0; face < a.triangles.size(); ++face) {
    const Corners corners = corners_of(a, face);
    const auto take = [&](std::size_t other) {
      if (is_taken[other] || !same_corners(corners, corners_of(b, other), tolerance)) return false;
      is_taken[other] = true;
      return true;
    };
    if (sweep.any_near(centre(corners), tolerance, take)) unmatched -= 2;
  }
  return unmatched;
}

std::int64_t unmatched_vertices(const Mesh& mesh, const Mesh& others, double tolerance) {
  const Sweep sweep(others.vertex_count(), [&](auto vertex) { return others.position(vertex); });
  std::int64_t unmatched = 0;
  for (std::size_t vertex = 0; vertex < mesh.vertex_count(); ++vertex) {
    const glm::dvec3 point = mesh.position(vertex);
    const auto is_near = [&](auto other) {
      return distance(point, others.position(other)) <= tolerance;
    };
    if (!sweep.any_near(point, tolerance, is_near)) ++unmatched;
  }
  return unmatched;
}

std::vector<std::size_t> partner_corners(const Mesh& mesh, std::span<const std::uint32_t> faces,
                                         const Mesh& grid, std::size_t per_face, double tolerance) {
  if (faces.size() != mesh.triangles.size()) throw std::length_error("wrong number of input faces");
  const auto grid_point = [&](std::size_t at) { return corners_of(grid, at / 3)[at % 3]; };
  const Sweep sweep(3 * grid.triangles.size(), grid_point);
  std::vector<std::size_t> partners(3 * faces.size(), SIZE_MAX);
  for (std::size_t corner = 0; corner < partners.size(); ++corner) {
    const glm::dvec3 point = corners_of(mesh, corner / 3)[corner % 3];
    double nearest = tolerance;
    sweep.any_near(point, tolerance, [&](std::size_t other) {
      if (other / 3 / per_face != faces[corner / 3]) return false;
      const double gap = distance(point, grid_point(other));
      if (gap <= nearest) std::tie(nearest, partners[corner]) = std::pair(gap, other);
      return false;
    });
    if (partners[corner] == SIZE_MAX) {
      throw std::domain_error("triangle " + std::to_string(corner / 3) + " is not on input face " +
                              std::to_string(faces[corner / 3]));
    }
  }
  return partners;
}

Mesh welded(const Mesh& mesh) {
  std::map<std::array<double, 3>, unsigned> numbers;
  std::vector<glm::dvec3> positions;
  std::vector<unsigned> renumbered;
  for (std::size_t vertex = 0; vertex < mesh.vertex_count(); ++vertex) {
    const glm::dvec3 point = mesh.position(vertex);
    const auto [entry, is_new] = numbers.try_emplace({point.x, point.y, point.z}, positions.size());
    if (is_new) positions.push_back(point);
    renumbered.push_back(entry->second);
  }
  Mesh result{Array<glm::dvec3>(positions), mesh.triangles};
  for (Triangle& triangle : result.triangles) {
    triangle = {renumbered.at(triangle.x), renumbered.at(triangle.y), renumbered.at(triangle.z)};
  }
  return result;
}

std::int64_t points_beyond(const Mesh& points, const Mesh& surface, double distance) {
  constexpr int cells = 64;
  const auto [low, high] = corners_of_box(points);
  const auto cell_of = [&](glm::dvec3 point) {
    return glm::ivec3(
        clamp((point - low) / (high - low + distance) * double{cells}, 0.0, cells - 1.0));
  };
  std::vector<std::vector<std::size_t>> lists(std::size_t{cells} * cells * cells);
  const auto list = [&](glm::ivec3 at) -> auto& {
    return lists[(at.z * cells + at.y) * cells + at.x];
  };
  for (std::size_t face = 0; face < surface.triangles.size(); ++face) {
    const auto [a, b, c] = corners_of(surface, face);
    const glm::ivec3 first = cell_of(min(a, min(b, c)) - distance);
    const glm::ivec3 last = cell_of(max(a, max(b, c)) + distance);
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) list({x, y, z}).push_back(face);
      }
    }
  }

  std::int64_t beyond = 0;
  for (std::size_t vertex = 0; vertex < points.vertex_count(); ++vertex) {
    const glm::dvec3 point = points.position(vertex);
    const auto is_near = [&](std::size_t face) {
      return distance_to(point, corners_of(surface, face)) <= distance;
    };
    if (std::ranges::none_of(list(cell_of(point)), is_near)) ++beyond;
  }
  return beyond;
}

}  // namespace rill::test
