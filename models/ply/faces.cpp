#include <rill/models/ply/faces.hpp>
#include <rill/models/polygon.hpp>
#include <rill/runtime/parallel.hpp>

#include <atomic>

namespace rill::ply {
namespace {

std::size_t triangle_count(const FaceBlock::Polygon& polygon) {
  return polygon.size < 3 ? 0 : polygon.size - 2;
}

// Writes the block's triangles from `out` on, and returns how many polygons were tangled.
std::int64_t cut_block(const FaceBlock& block, const Array<Triangle>& plain, const Mesh& mesh,
                       Triangle* out) {
  std::int64_t tangled = 0;
  std::int64_t face = block.first;
  const std::uint32_t* next_corner = block.corners.data();
  std::vector<glm::dvec3> points;
  for (const FaceBlock::Polygon& polygon : block.polygons) {
    out = std::copy(plain.data() + face, plain.data() + polygon.face, out);
    face = polygon.face + 1;

    const std::span corners(next_corner, polygon.size);
    next_corner += polygon.size;
    points.clear();
    for (const std::uint32_t vertex : corners) points.push_back(mesh.position(vertex));
    const std::span triangles(out, triangle_count(polygon));
    if (!triangles.empty() && !triangulate(corners, points, triangles)) ++tangled;
    out += triangles.size();
  }
  std::copy(plain.data() + face, plain.data() + block.last, out);
  return tangled;
}

}  // namespace

FaceDefects set_triangles(Mesh& mesh, Faces faces) {
  const auto is_plain = [](const FaceBlock& block) { return block.polygons.empty(); };
  if (faces.from_strips.empty() && std::ranges::all_of(faces.blocks, is_plain)) {
    mesh.triangles = std::move(faces.triangles);
    return {};
  }

  FaceDefects defects;
  std::vector<std::size_t> starts;
  std::size_t count = 0;
  for (const FaceBlock& block : faces.blocks) {
    starts.push_back(count);
    count += block.last - block.first - block.polygons.size();
    for (const FaceBlock::Polygon& polygon : block.polygons) {
      count += triangle_count(polygon);
      if (polygon.size < 3) ++defects.too_few_corners;
    }
  }

  mesh.triangles = Array<Triangle>(count + faces.from_strips.size());
  std::atomic<std::int64_t> tangled = 0;
  detail::Chunks{std::ssize(starts), 1}.for_each([&](std::int64_t at, std::int64_t, std::int64_t) {
    tangled +=
        cut_block(faces.blocks[at], faces.triangles, mesh, mesh.triangles.data() + starts[at]);
  });
  std::ranges::copy(faces.from_strips, mesh.triangles.data() + count);
  defects.tangled = tangled;
  return defects;
}

void StripCutter::add(std::uint32_t vertex) {
  latest_ = {latest_.y, latest_.z, vertex};
  const auto a = latest_.x;
  const auto b = latest_.y;
  // Strips are joined by repeating an index, and those triangles are no part of the surface.
  if (++length_ < 3 || a == b || b == vertex || a == vertex) return;
  triangles_.push_back(length_ % 2 == 1 ? Triangle(a, b, vertex) : Triangle(b, a, vertex));
}

}  // namespace rill::ply
