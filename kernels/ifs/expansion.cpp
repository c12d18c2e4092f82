#include <rill/kernels/ifs/expansion.hpp>
#include <rill/kernels/subdivision/cage/geometry.hpp>
#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill {
namespace ifs {
namespace {

Mesh seed_of(const Attractor& attractor) {
  const Ifs& ifs = attractor.system;
  if (attractor.stretching_map) {
    throw ArgumentError(printable(
        fmt::format("the system '{}' diverges when it is expanded, since map {} of {} stretches; "
                    "only the chaos game can draw it",
                    ifs.name, *attractor.stretching_map + 1, ifs.maps.size())));
  }
  return ifs.seed.triangles.empty() ? outline_seed(attractor) : ifs.seed;
}

/// By a rough guess at the worst sequence of maps.
void require_floats(const Ifs& ifs, int level, std::span<const glm::dvec3> seed) {
  double stretch = 1;
  double reach = 0;
  for (const glm::dvec3 point : seed) reach = std::max(reach, length(point));
  for (const IfsMap& map : ifs.maps) {
    for (int axis = 0; axis < 3; ++axis) stretch = std::max(stretch, length(map.linear[axis]));
    reach = std::max(reach, length(map.offset));
  }
  if (!(std::max(reach, 1.0) * std::pow(stretch, level) < 1e36)) {
    throw ArgumentError(printable(
        fmt::format("at level {} the system '{}' may pass the range of floats", level, ifs.name)));
  }
}

}  // namespace
}  // namespace ifs

IfsExpansion::IfsExpansion(const Attractor& attractor, int level)
    : level_(level), maps_(to_stream(attractor.system.maps)) {
  const Ifs& ifs = attractor.system;
  const Mesh seed = ifs::seed_of(attractor);
  const std::int64_t maps = maps_.size();
  const double pieces = std::pow(maps, level);
  const auto each = static_cast<double>(std::max(seed.vertex_count(), seed.triangles.size()));
  if (pieces * each > 0x1p61) {
    throw SizeError(fmt::format("level {} would have {}^{} pieces, which is too many to number",
                                level, maps, level));
  }
  if (level < 0 || level > deepest_level) {
    throw ArgumentError(fmt::format("level {} is not from 0 to {}", level, deepest_level));
  }
  for (int digit = 0; digit < level; ++digit) pieces_ *= maps;

  // The table must stay in the cache, and each entry serve many pieces; but what is left to the
  // inner maps must be a small share of the result.
  const std::int64_t most_outer = std::clamp<std::int64_t>(pieces_ / 1024, 16, 4096);
  for (; outer_levels_ < level && outer_count_ * maps <= std::max(most_outer, maps);
       ++outer_levels_) {
    outer_count_ *= maps;
  }

  std::vector<glm::dvec3> points(seed.vertex_count());
  for (std::size_t at = 0; at < points.size(); ++at) points[at] = seed.position(at);
  ifs::require_floats(ifs, level, points);
  auto uploaded = subdivision::upload(Array<glm::dvec3>(points), seed.triangles);
  seed_points_ = std::move(uploaded.positions);
  seed_triangles_ = std::move(uploaded.triangles);

  std::vector<std::uint8_t> mirrors;
  mirrors.reserve(maps);
  for (const IfsMap& map : ifs.maps) mirrors.push_back(determinant(map.linear) < 0 ? 1 : 0);
  if (std::ranges::contains(mirrors, 1)) mirrors_ = to_stream(mirrors);
}

MeshOutline IfsExpansion::outline() const {
  MeshOutline outline{{}, vertex_count(), triangle_count()};
  outline.blank.vertex_attributes = colour_attributes({});
  return outline;
}

std::int64_t IfsExpansion::pieces_in(std::int64_t size, std::int64_t each,
                                     std::int64_t first) const {
  if (size % each == 0 && first >= 0 && size / each <= pieces_ - first) return size / each;
  throw ArgumentError(
      fmt::format("IfsExpansion: {} elements from piece {} are not whole pieces of {}, among {}",
                  size, first, each, pieces_));
}

void write_expansion(const std::filesystem::path& path, const IfsExpansion& expansion,
                     MeshFormat format, const Progress& progress) {
  const ScopedContext scope(expansion.context());
  MeshWriter writer(path, expansion.outline(), format, progress);

  const auto in_batches = [&](std::int64_t each, const auto& write) {
    const std::int64_t batch = std::max<std::int64_t>(1, (1 << 20) / each);
    for (std::int64_t first = 0; first < expansion.pieces(); first += batch) {
      write(first, each * std::min(batch, expansion.pieces() - first));
    }
  };
  in_batches(expansion.seed_vertices(), [&](std::int64_t first, std::int64_t count) {
    Stream<glm::vec3> positions(count);
    Stream<Colour> colours(count);
    expansion.positions(positions, first);
    expansion.colours(colours, first);
    Mesh piece{std::move(positions).to_array(), {}};
    piece.vertex_attributes = colour_attributes(std::move(colours).to_array());
    writer.write_vertices(piece);
  });
  in_batches(expansion.seed_triangles(), [&](std::int64_t first, std::int64_t count) {
    Stream<Triangle> triangles(count);
    expansion.triangles(triangles, first);
    writer.write_triangles({{}, std::move(triangles).to_array()});
  });
  writer.commit();
}

}  // namespace rill
