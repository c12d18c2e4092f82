#include <rill/models/formats/faces.hpp>
#include <rill/models/formats/problem.hpp>
#include <rill/models/formats/scalar.hpp>
#include <rill/models/polygon.hpp>
#include <rill/runtime/parallel.hpp>

#include <atomic>

namespace rill::formats {
namespace {

std::size_t triangle_count(const FaceBlock::Polygon& polygon) {
  return polygon.size < 3 ? 0 : polygon.size - 2;
}

// Fills a mesh's triangles and texcoords from one block, and says which face each came from.
struct BlockCutter {
  const Faces& faces;
  Mesh& mesh;
  Array<std::int64_t>& origins;  // empty if nobody asks
  std::size_t out;

  void copy_triangles(std::int64_t first, std::int64_t last) {
    for (std::int64_t face = first; face < last; ++face, ++out) {
      mesh.triangles[out] = faces.triangles[face];
      if (!faces.texcoords.empty()) mesh.texcoords[out] = faces.texcoords[face];
      if (!origins.empty()) origins[out] = face;
    }
  }

  // Returns how many polygons were tangled.
  std::int64_t cut(const FaceBlock& block) {
    std::int64_t tangled = 0;
    std::int64_t face = block.first;
    std::size_t first_corner = 0;
    std::vector<glm::dvec3> points;
    for (const FaceBlock::Polygon& polygon : block.polygons) {
      copy_triangles(face, polygon.face);
      face = polygon.face + 1;

      points.clear();
      for (std::size_t at = 0; at < polygon.size; ++at)
        points.push_back(mesh.position(block.corners[first_corner + at]));
      const std::span triangles(mesh.triangles.data() + out, triangle_count(polygon));
      if (!triangles.empty() && !triangulate(points, triangles)) ++tangled;
      for (Triangle& triangle : triangles) {
        for (int at = 0; at < 3; ++at) {
          const std::size_t corner = first_corner + triangle[at];
          triangle[at] = block.corners[corner];
          if (!faces.texcoords.empty()) mesh.texcoords[out][at] = block.texcoords[corner];
        }
        if (!origins.empty()) origins[out] = polygon.face;
        ++out;
      }
      first_corner += polygon.size;
    }
    copy_triangles(face, block.last);
    return tangled;
  }
};

// A negative origin gives zero.
Attribute gathered(const Attribute& from, const Array<std::int64_t>& origins) {
  Attribute to = make_attribute(from.name, scalar_of(from), origins.size());
  to.labels = from.labels;
  const char* source = bytes_of(from);
  char* target = bytes_of(to);
  visit_scalar(scalar_of(from), [&]<class T>(T) {
    for (const std::int64_t origin : origins) {
      T value{};
      if (origin >= 0) std::memcpy(&value, source + origin * sizeof(T), sizeof(T));
      std::memcpy(target, &value, sizeof(T));
      target += sizeof(T);
    }
  });
  return to;
}

}  // namespace

void Faces::set_texcoords(FaceBlock& block, std::int64_t face, std::span<const glm::vec2> values) {
  if (values.size() == 3) {
    texcoords[face] = {values[0], values[1], values[2]};
  } else {
    block.texcoords.insert(block.texcoords.end(), values.begin(), values.end());
  }
}

void FaceDefects::add_to(std::vector<std::string>& notes) const {
  const auto add = [&](std::string_view format, std::int64_t count) {
    if (count > 0) notes.push_back(fmt::format(fmt::runtime(format), count, count == 1 ? "" : "s"));
  };
  add("dropped {} face{} of fewer than three corners", too_few_corners);
  add("cut {} tangled polygon{} into triangles that may overlap", tangled);
}

FaceDefects set_triangles(Mesh& mesh, Faces faces) {
  const auto is_plain = [](const FaceBlock& block) { return block.polygons.empty(); };
  if (faces.from_strips.empty() && std::ranges::all_of(faces.blocks, is_plain)) {
    mesh.triangles = std::move(faces.triangles);
    mesh.texcoords = std::move(faces.texcoords);
    if (!mesh.triangles.empty()) mesh.face_attributes = std::move(faces.attributes);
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

  const std::size_t total = count + faces.from_strips.size();
  mesh.triangles = Array<Triangle>(total);
  mesh.texcoords = Array<Texcoords>(faces.texcoords.empty() ? 0 : total);
  Array<std::int64_t> origins(faces.attributes.empty() ? 0 : total);
  std::atomic<std::int64_t> tangled = 0;
  detail::Chunks{std::ssize(starts), 1}.for_each([&](std::int64_t at, std::int64_t, std::int64_t) {
    tangled += BlockCutter{faces, mesh, origins, starts[at]}.cut(faces.blocks[at]);
  });
  defects.tangled = tangled;

  std::ranges::copy(faces.from_strips, mesh.triangles.data() + count);
  if (!mesh.texcoords.empty())
    std::fill(mesh.texcoords.begin() + count, mesh.texcoords.end(), Texcoords{});
  if (!origins.empty()) {
    faces.strip_places.resize(faces.from_strips.size(), -1);
    std::ranges::copy(faces.strip_places, origins.data() + count);
  }
  for (const Attribute& each : faces.attributes)
    mesh.face_attributes.push_back(gathered(each, origins));
  return defects;
}

void refuse_index(std::int64_t index, std::int64_t vertex_count) {
  throw BadRecord{fmt::format("uses index {}, but there are {} vertices", index, vertex_count)};
}

void check_vertex_count(std::int64_t count, std::size_t offset) {
  if (count <= most_vertices) return;
  throw Problem{offset,
                fmt::format("there are {} vertices, and the limit is {}", count, most_vertices)};
}

void StripCutter::add(std::uint32_t vertex) {
  latest_ = {latest_.y, latest_.z, vertex};
  const auto a = latest_.x;
  const auto b = latest_.y;
  // Strips are joined by repeating an index, and those triangles are no part of the surface.
  if (++length_ < 3 || a == b || b == vertex || a == vertex) return;
  triangles_.push_back(length_ % 2 == 1 ? Triangle(a, b, vertex) : Triangle(b, a, vertex));
}

}  // namespace rill::formats
