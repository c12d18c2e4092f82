#include <rill/models/ifs.hpp>

#include <numbers>

namespace rill {
namespace {

constexpr glm::dvec3 facing_z{0, 0, 1};

/// Scales the axes, turns anticlockwise, and moves the origin.
IfsMap placed(glm::dvec2 scale, double degrees, glm::dvec2 origin, double weight = 0) {
  const double cosine = std::cos(glm::radians(degrees));
  const double sine = std::sin(glm::radians(degrees));
  return plane_map(scale.x * cosine, -scale.y * sine, scale.x * sine, scale.y * cosine, origin.x,
                   origin.y, weight);
}

Mesh flat_seed(std::initializer_list<glm::dvec2> outline) {
  std::vector<glm::dvec3> corners;
  for (const glm::dvec2 corner : outline) corners.emplace_back(corner, 0);
  return polygon_seed(corners);
}

/// Map k keeps corner k, and moves the others halfway towards it.
Ifs sierpinski() {
  std::array<glm::dmat3, 3> matrices{};
  for (int kept = 0; kept < 3; ++kept) {
    matrices[kept] = glm::dmat3(0.5);
    for (int corner = 0; corner < 3; ++corner) matrices[kept][corner][kept] += 0.5;
  }
  return barycentric_ifs("", matrices);
}

Ifs tetrahedron() {
  const double side = std::sqrt(0.75);
  const Array<glm::dvec3> corners{
      {0, std::numbers::sqrt2, 0}, {0, 0, 1}, {side, 0, -0.5}, {-side, 0, -0.5}};
  Ifs ifs;
  for (const glm::dvec3 corner : corners) ifs.maps.push_back({glm::dmat3(0.5), corner / 2.0});
  ifs.seed = {corners, {{0, 1, 2}, {0, 2, 3}, {0, 3, 1}, {1, 3, 2}}};
  return ifs;
}

/// Onto those thirds of the unit square or cube that are in the middle along one axis at most.
std::vector<IfsMap> without_middles(int cells) {
  std::vector<IfsMap> maps;
  for (int at = 0; at < cells; ++at) {
    const glm::ivec3 cell(at % 3, at / 3 % 3, at / 9);
    const int middles = cell.x % 2 + cell.y % 2 + cell.z % 2;
    if (middles < 2) maps.push_back({glm::dmat3(1.0 / 3), glm::dvec3(cell) / 3.0});
  }
  return maps;
}

Ifs carpet() {
  return {"", without_middles(9), facing_z, flat_seed({{0, 0}, {1, 0}, {1, 1}, {0, 1}})};
}

Ifs menger() {
  return {"", without_middles(27), std::nullopt, box_seed(glm::dvec3(0), glm::dvec3(1))};
}

Ifs koch() {
  const glm::dvec2 third(1.0 / 3);
  const glm::dvec2 peak(0.5, std::numbers::sqrt3 / 6);
  return {"",
          {placed(third, 0, {0, 0}), placed(third, 60, {1.0 / 3, 0}), placed(third, -60, peak),
           placed(third, 0, {2.0 / 3, 0})},
          facing_z,
          flat_seed({{0, 0}, {1, 0}, peak})};
}

/// Heighway's. The squares on its segments as diagonals tile it.
Ifs dragon() {
  return {"",
          {plane_map(0.5, -0.5, 0.5, 0.5, 0, 0), plane_map(-0.5, -0.5, 0.5, -0.5, 1, 0)},
          facing_z,
          flat_seed({{0, 0}, {0.5, -0.5}, {1, 0}, {0.5, 0.5}})};
}

/// In Barnsley's manner: the rest of the frond, a leaf on each side, and the stem.
Ifs fern() {
  return {"",
          {placed({0.8, 0.8}, -3, {0, 0.2}, 0.74), placed({0.29, 0.36}, 56, {0, 0.19}, 0.12),
           placed({-0.29, 0.38}, -58, {0, 0.09}, 0.125), placed({0, 0.21}, 0, {0, 0}, 0.015)},
          facing_z,
          flat_seed({{0, 0}, {0.24, 0.3}, {0.2, 0.96}, {-0.2, 0.4}})};
}

}  // namespace

std::vector<IfsEntry> built_in_systems() {
  const auto entry = [](const char* name, Ifs (*make)(), int level) {
    return IfsEntry{name, [=] {
                      Ifs ifs = make();
                      ifs.name = name;
                      ifs.level = level;
                      return ifs;
                    }};
  };
  return {entry("sierpinski", sierpinski, 5),
          entry("tetrahedron", tetrahedron, 5),
          entry("carpet", carpet, 4),
          entry("menger", menger, 3),
          entry("koch", koch, 6),
          entry("dragon", dragon, 14),
          entry("fern", fern, 8)};
}

}  // namespace rill
