#include "models.hpp"

#include <rill/kernels/subdivision/subdivide.hpp>

#include <numbers>
#include <numeric>
#include <random>

namespace rill::bench {
namespace {

Mesh with_points(const std::vector<glm::vec3>& points, const std::vector<Triangle>& triangles) {
  return {Array<glm::vec3>(points), Array<Triangle>(triangles)};
}

/// With its vertices and its triangles in random order.
Mesh shuffled(const Mesh& mesh) {
  std::mt19937 random(1);
  std::vector<unsigned> places(mesh.vertex_count());
  std::ranges::iota(places, 0);
  std::ranges::shuffle(places, random);
  std::vector<glm::vec3> points(places.size());
  for (std::size_t at = 0; at < places.size(); ++at) points[places[at]] = mesh.position(at);
  std::vector<Triangle> triangles;
  for (const Triangle old : mesh.triangles) {
    triangles.emplace_back(places[old.x], places[old.y], places[old.z]);
  }
  std::ranges::shuffle(triangles, random);
  return with_points(points, triangles);
}

Mesh as_soup(const Mesh& mesh) {
  std::vector<glm::vec3> points;
  std::vector<Triangle> triangles;
  for (const Triangle old : mesh.triangles) {
    triangles.emplace_back(Triangle(0, 1, 2) + static_cast<unsigned>(points.size()));
    for (const int corner : {0, 1, 2}) points.emplace_back(mesh.position(old[corner]));
  }
  return with_points(points, triangles);
}

/// Balls side by side, each of so many rings between two poles.
Mesh balls(unsigned count, unsigned rings, unsigned round, float stretch) {
  std::vector<glm::vec3> points;
  std::vector<Triangle> triangles;
  for (unsigned ball = 0; ball < count; ++ball) {
    const auto pole = static_cast<unsigned>(points.size());
    const glm::vec3 centre(3 * ball, 0, 0);
    for (const float end : {stretch, -stretch}) points.push_back(centre + glm::vec3(0, 0, end));
    const auto vertex = [&](unsigned ring, unsigned step) {
      if (ring == 0 || ring > rings) return ring == 0 ? pole : pole + 1;
      return pole + 2 + (ring - 1) * round + step % round;
    };
    for (unsigned at = 0; at < rings * round; ++at) {
      const unsigned ring = 1 + at / round;
      const double down = std::numbers::pi * ring / (rings + 1);
      const double along = 2 * std::numbers::pi * at / round;
      points.push_back(centre + glm::vec3(std::sin(down) * std::cos(along),
                                          std::sin(down) * std::sin(along),
                                          stretch * std::cos(down)));
      triangles.emplace_back(vertex(ring, at), vertex(ring, at + 1), vertex(ring - 1, at));
      triangles.emplace_back(vertex(ring, at + 1), vertex(ring, at), vertex(ring + 1, at + 1));
    }
  }
  return with_points(points, triangles);
}

}  // namespace

Models::Models(std::filesystem::path folder)
    : large(folder.empty() ? "fine gear" : "koala"),
      medium(folder.empty() ? "fine creature" : "spot"),
      small(folder.empty() ? "creature" : "spot_control"),
      folder_(std::move(folder)) {}

// NOLINTBEGIN(misc-no-recursion): some are made from others.
const Mesh& Models::operator[](const std::string& name) {
  if (!made_.contains(name)) made_.emplace(name, make(name));
  return made_.at(name);
}

Mesh Models::make(const std::string& name) {
  if (name == "fine creature") return subdivide((*this)["creature"], {Uniform{2}}).mesh;
  if (name == "fine gear") return subdivide((*this)["gear"], {Uniform{3}}).mesh;
  if (name == "10M triangles") return balls(4, 1118, 1118, 1);
  if (name == "shuffled") return shuffled((*this)[large]);
  if (name == "soup") return as_soup((*this)[large]);
  if (name == "valence 1000") return balls(25, 2, 1000, 1);
  if (name == "slivers") return balls(100, 4, 125, 100);
  const bool is_published = !folder_.empty() && (name == large || name == medium || name == small);
  return read_bare((is_published ? folder_ : RILL_SAMPLES) / (name + ".ply"));
}

// NOLINTEND(misc-no-recursion)

Mesh read_bare(const std::filesystem::path& file) {
  Mesh read = read_mesh(file).mesh;
  return {std::move(read.positions), std::move(read.triangles)};
}

double area_of(const Mesh& mesh) {
  const auto sum = [&](const auto& points) {
    double twice = 0;
    for (const Triangle corners : mesh.triangles) {
      const auto first = points[corners.x];
      twice += length(cross(points[corners.y] - first, points[corners.z] - first));
    }
    return twice / 2;
  };
  return std::visit(sum, mesh.positions);
}

}  // namespace rill::bench
