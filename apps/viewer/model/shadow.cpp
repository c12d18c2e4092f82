#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/viewer/model/shadow.hpp>

#include <numbers>

namespace rill::viewer {
namespace {

/// A piece of the surface. Its normal's length is its area.
struct Patch {
  glm::vec3 centre, normal;
};

/// Patches of equal area, spread over the triangles, in a frame whose y is up.
std::vector<Patch> patches_of(const Mesh& mesh, const glm::mat3& to_scene) {
  constexpr int count = 1500;
  const auto corner = [&](std::uint32_t vertex) {
    return glm::vec3(mesh.position(vertex)) * to_scene;
  };
  const auto normal_of = [&](Triangle t) {
    return cross(corner(t.y) - corner(t.x), corner(t.z) - corner(t.x)) / 2.0f;
  };
  double share = 0;
  for (const Triangle triangle : mesh.triangles) share += length(normal_of(triangle));
  share /= count;

  std::vector<Patch> patches;
  double covered = 0;
  glm::vec2 at(0.5f);
  for (const Triangle t : mesh.triangles) {
    const glm::vec3 normal = normal_of(t);
    covered += length(normal);
    while (covered > share * static_cast<double>(patches.size() + 1)) {
      // Roberts' R2 sequence, folded into the triangle.
      at = fract(at + glm::vec2(0.7548777f, 0.5698403f));
      const glm::vec2 w = at.x + at.y > 1 ? 1.0f - at : at;
      patches.push_back({(1 - w.x - w.y) * corner(t.x) + w.x * corner(t.y) + w.y * corner(t.z),
                         normal * static_cast<float>(share / length(normal))});
    }
  }
  return patches;
}

/// A coarse cage is much bulkier than its surface.
Mesh smoothed(const Mesh& cage) {
  const ScopedContext on_host(Backend::cpu);
  return subdivide({cage.positions, cage.triangles}, {Uniform{2}}).mesh;
}

/// The sum of the patches' form factors, each blurred by its own size. The sky is brightest
/// overhead, which keeps the shadow near the model.
float sky_hidden(std::span<const Patch> patches, glm::vec3 from) {
  const float blur = patches.empty() ? 0 : length(patches[0].normal);
  float sum = 0;
  for (const auto& [centre, normal] : patches) {
    const glm::vec3 to = centre - from;
    const float square = dot(to, to) + blur;
    sum += std::abs(dot(to, normal)) * to.y * to.y * to.y / (square * square * square);
  }
  return 1.6f * sum / std::numbers::pi_v<float>;
}

}  // namespace

void cast_shadow(const Model& model, Up up, Drawable& ground) {
  constexpr int side = 56;
  const glm::mat3 to_scene(upright(up));
  const bool is_coarse = model.drawn.triangles.size() < 500;
  const std::vector<Patch> patches =
      patches_of(is_coarse ? smoothed(model.drawn) : model.drawn, to_scene);
  const glm::vec3 centre = glm::vec3(model.bounds.low + model.bounds.high) * to_scene / 2.0f;
  const glm::vec3 half = abs(glm::vec3(model.bounds.high - model.bounds.low) * to_scene) / 2.0f;
  const glm::vec3 reach = half + glm::vec3(0.55f, 0.015f, 0.55f) * length(half);

  std::vector<glm::vec3> positions;
  std::vector<Colour> colours;
  for (int row = 0; row <= side; ++row) {
    for (int column = 0; column <= side; ++column) {
      const glm::vec2 across = glm::vec2(column, row) * (2.0f / side) - 1.0f;
      const glm::vec3 at = centre + reach * glm::vec3(across.x, -1, across.y);
      const glm::vec2 fade = 1.0f - smoothstep(0.45f, 1.0f, abs(across));
      const float darkness = (1 - std::exp(-0.8f * sky_hidden(patches, at))) * fade.x * fade.y;
      positions.push_back(to_scene * at);
      colours.emplace_back(28, 34, 52, std::round(150 * darkness));
    }
  }
  // Much of the grid is clear, and blending it would cost as much as the rest.
  std::vector<Triangle> tinted;
  std::ranges::copy_if(
      grid_triangles({side + 1, side + 1}), back_inserter(tinted),
      [&](Triangle t) { return colours[t.x].a + colours[t.y].a + colours[t.z].a > 0; });
  if (tinted.empty()) positions.clear();
  ground.positions.assign(positions);
  ground.colours.assign(colours);
  ground.triangles.assign(tinted);
  ground.style.lit = false;
  ground.style.translucent = true;
  ground.style.behind = true;
}

}  // namespace rill::viewer
