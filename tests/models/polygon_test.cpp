#include "support/mesh_measures.hpp"

#include <rill/models/polygon.hpp>

#include <doctest/doctest.h>

#include <numbers>
#include <random>
#include <vector>

namespace rill::test {
namespace {

using Outline = std::vector<glm::dvec3>;

struct Cut {
  Mesh mesh;
  bool is_clean;
};

Cut cut(const Outline& outline) {
  Mesh mesh{Array<glm::dvec3>(outline), Array<Triangle>(outline.size() - 2)};
  const bool is_clean = triangulate(outline, mesh.triangles);
  return {std::move(mesh), is_clean};
}

// Whatever the shape, the triangles must form one disc with the outline as its rim.
void check_disc(const Mesh& mesh) {
  const EdgeCensus edges = edge_census(mesh);
  CHECK(edges.boundary == mesh.vertex_count());
  CHECK(edges.nonmanifold + edges.inconsistent == 0);
}

// Any overlap or fold would add to the area that the shoelace formula gives.
void check_covers(const Outline& outline) {
  glm::dvec3 area(0);
  for (std::size_t at = 0; at < outline.size(); ++at)
    area += cross(outline[at], outline[(at + 1) % outline.size()]) / 2.0;
  const Cut result = cut(outline);
  CHECK(result.is_clean);
  CHECK(total_area(result.mesh) == doctest::Approx(length(area)).epsilon(1e-9));
  check_disc(result.mesh);
}

glm::dvec3 polar(double radius, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return {radius * std::cos(angle), radius * std::sin(angle), 0};
}

Outline star(int size, double depth, std::mt19937& random) {
  std::uniform_real_distribution radius(1 - depth, 1.0);
  Outline outline(size);
  for (int at = 0; at < size; ++at) outline[at] = polar(radius(random), 1.0 * at / size);
  return outline;
}

Outline comb(int teeth) {
  Outline outline{{0, -1, 0}, {2 * teeth, -1, 0}};
  for (int x = 2 * teeth; x > 0; x -= 2)
    outline.insert(outline.end(), {{x, 9, 0}, {x - 1, 9, 0}, {x - 1, 0, 0}, {x - 2, 0, 0}});
  return outline;
}

Outline spiral(int size, int turns) {
  Outline outline(size);
  for (int at = 0; at < size / 2; ++at) {
    const double along = 2.0 * turns * at / size;
    outline[at] = polar(1.5 + along, along);
    outline[size - 1 - at] = polar(1 + along, along);
  }
  return outline;
}

TEST_CASE("polygon: a fan that does not fold is kept") {
  const Array<Triangle> fan{{0, 1, 2}, {0, 2, 3}};
  CHECK(cut({{0, 0, 0}, {9, -1, 0}, {18, 0, 0}, {9, 1, 0}}).mesh.triangles == fan);  // thin
  CHECK(cut({{1, 0, 0}, {0, -1, 0}, {3, 0, 0}, {0, 1, 0}}).mesh.triangles == fan);   // concave
  CHECK(cut({{0, 0, 0}, {1, 0, 0}, {1, 1, 1}, {0, 1, 0}}).mesh.triangles == fan);    // bent
  CHECK(cut({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}}).mesh.triangles == fan);    // no area
}

TEST_CASE("polygon: concave outlines, from any corner, either way round and in any plane") {
  const Outline frame{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {0, 3, 0}, {0, 0, 0},
                      {1, 1, 0}, {1, 2, 0}, {2, 2, 0}, {2, 1, 0}, {1, 1, 0}};
  const Outline straight_runs{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {3, 1, 0}, {2, 1, 0},
                              {1, 1, 0}, {1, 2, 0}, {1, 3, 0}, {0, 3, 0}, {0, 2, 0}, {0, 1, 0}};
  const Outline doubled_corners{{0, 0, 0}, {2, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 1, 0},
                                {1, 1, 0}, {1, 2, 0}, {1, 2, 0}, {0, 2, 0}, {0, 0, 0}};
  for (Outline outline : {comb(4), spiral(40, 2), frame, straight_runs, doubled_corners}) {
    for (std::size_t step = 0; step < outline.size(); ++step) {
      check_covers(outline);
      check_covers({outline.rbegin(), outline.rend()});
      std::ranges::rotate(outline, outline.begin() + 1);
      for (glm::dvec3& point : outline) point = {point.y, point.z, point.x};
    }
  }
}

TEST_CASE("polygon: random stars") {
  std::mt19937 random(1);
  for (int size = 4; size < 200; ++size) check_covers(star(size, 0.9, random));
}

TEST_CASE("polygon: huge outlines") {
  std::mt19937 random(2);
  check_covers(star(50'000, 0.5, random));
  check_covers(comb(12'500));
  check_covers(spiral(50'000, 100));
}

TEST_CASE("polygon: an outline that crosses itself still gives a disc") {
  std::mt19937 random(3);
  for (int size = 4; size < 100; ++size) {
    Outline outline = star(size, 0.9, random);
    std::ranges::shuffle(outline, random);
    const Cut result = cut(outline);
    check_disc(result.mesh);
    if (size > 50) CHECK(!result.is_clean);
  }
}

}  // namespace
}  // namespace rill::test
