#include "ifs_scene.hpp"

#include <rill/viewer/panel.hpp>

#include <fmt/format.h>

namespace rill::app {

IfsScene::IfsScene(viewer::Viewer& viewer, Attractor found, const Settings& chosen)
    : attractor(std::move(found)),
      settings(chosen),
      viewer_(&viewer),
      drawable_(viewer,
                chosen.plays_chaos_game ? viewer::Primitive::image : viewer::Primitive::triangles) {
  if (settings.plays_chaos_game) {
    game_.emplace(attractor, viewer.camera.size, settings.seed);
    return;
  }
  const IfsExpansion& expansion = expansion_.emplace(attractor, settings.level);
  try {
    fill_pieces(expansion);
  } catch (const SizeError& error) {
    throw SizeError(fmt::format("level {} has {}: {}", settings.level,
                                counted(expansion.triangle_count(), "triangle", "triangles"),
                                error.what()));
  }
}

void IfsScene::fill_pieces(const IfsExpansion& expansion) {
  drawable_.triangles.resize(expansion.triangle_count());
  drawable_.positions.resize(expansion.vertex_count());
  drawable_.colours.resize(expansion.vertex_count());
  viewer::GlStorage::lend(drawable_.buffers());
  expansion.positions(drawable_.positions.map());
  expansion.colours(drawable_.colours.map());
  expansion.triangles(drawable_.triangles.map());

  const Ifs& ifs = attractor.system;
  bool is_flat = ifs.normal.has_value();
  for (std::size_t at = 1; is_flat && at < ifs.seed.vertex_count(); ++at) {
    const glm::dvec3 side = ifs.seed.position(at) - ifs.seed.position(0);
    is_flat = std::abs(dot(side, ifs.normal.value_or(side))) <= 1e-6 * length(side);
  }
  viewer::Style& style = drawable_.style;
  style.lit = !is_flat;
  style.layered = is_flat;
  style.keeps_slivers = is_flat || std::ranges::any_of(ifs.maps, [](const IfsMap& map) {
                          return std::abs(determinant(map.linear)) < 1e-9;
                        });
  style.width = 1;
}

void IfsScene::frame() const {
  const Ifs& ifs = attractor.system;
  std::vector<glm::vec3> points(attractor.extremes.begin(), attractor.extremes.end());
  if (expansion_) {
    // The pieces may lie beyond the attractor, but less so at each level.
    const ScopedContext on_host(Backend::cpu);
    const double few = 1e5 / static_cast<double>(expansion_->seed_vertices());
    const IfsExpansion coarse(attractor, std::min(settings.level, level_within(ifs, few)));
    points.resize(points.size() + coarse.vertex_count());
    coarse.positions(wrap(&points[attractor.extremes.size()], coarse.vertex_count()));
  }
  const bool is_solid_on_flat = expansion_ && ifs.normal && drawable_.style.lit;
  viewer::Camera& camera = viewer_->camera;
  camera.margin = viewer_->panel_width();
  camera.look_from(attractor.axes *
                   (is_solid_on_flat ? glm::dvec3(0.3, 0.25, 1) : glm::dvec3(0, 0, 1)));
  camera.frame(points);
}

bool IfsScene::update() {
  if (!game_) return false;
  const viewer::Camera& camera = viewer_->camera;
  const Shape pixels(camera.size.y, camera.size.x);
  const glm::dmat4 to_clip = camera.viewpoint().to_clip;
  if (to_clip != game_->to_clip() || pixels != drawable_.texture.shape()) {
    game_->restart(camera.size, to_clip);
  }
  const std::int64_t left = settings.points - game_->played();
  if (left == 0) return false;
  const bool is_on_cpu = viewer_->bridge().context.backend() == Backend::cpu;
  game_->play(std::min<std::int64_t>(left, is_on_cpu ? 1 << 21 : 1 << 26));
  game_->paint(drawable_.texture.map(pixels));
  return true;
}

std::string IfsScene::description() const {
  const Ifs& ifs = attractor.system;
  return expansion_ ? describe(ifs, *expansion_) : describe(ifs, game_ ? game_->played() : 0);
}

void IfsScene::lay_out_count() const {
  if (game_) viewer::panel::fact("Points", count_text(static_cast<double>(game_->played())));
  if (!expansion_) return;
  viewer::panel::fact("Triangles", count_text(static_cast<double>(expansion_->triangle_count())));
}

nlohmann::ordered_json IfsScene::facts() const {
  const Ifs& ifs = attractor.system;
  return expansion_ ? facts_of(ifs, *expansion_) : facts_of(ifs, settings.points, settings.seed);
}

}  // namespace rill::app
