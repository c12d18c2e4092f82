#include "plain_clean.hpp"

#include "meshes.hpp"
#include "support/mesh_measures.hpp"

#include <set>

namespace rill::test {
namespace {

std::set<unsigned> vertices_of(std::span<const Triangle> triangles) {
  std::set<unsigned> vertices;
  for (const Triangle each : triangles) vertices.insert({each.x, each.y, each.z});
  return vertices;
}

Ends ends_of_side(const Mesh& mesh, std::size_t side) {
  const Triangle triangle = mesh.triangles[side / 3];
  const int corner = static_cast<int>(side % 3);
  return std::minmax(triangle[corner], triangle[(corner + 1) % 3]);
}

void drop_triangles(CleanMesh& clean) {
  std::set<std::set<unsigned>> seen;
  std::vector<Triangle> triangles;
  std::vector<unsigned> faces;
  for (std::size_t face = 0; face < clean.input_faces.size(); ++face) {
    const std::set<unsigned> corners = vertices_of({&clean.mesh.triangles[face], 1});
    if (corners.size() < 3) {
      ++clean.changes.degenerate_triangles;
    } else if (!seen.insert(corners).second) {
      ++clean.changes.duplicate_triangles;
    } else {
      triangles.push_back(clean.mesh.triangles[face]);
      faces.push_back(clean.input_faces[face]);
    }
  }
  clean.mesh.triangles = Array<Triangle>(triangles);
  clean.input_faces = faces;
}

/// The sides, three to a triangle, that are boundary edges, grouped by where they lie.
std::vector<std::vector<std::size_t>> coinciding_sides(const Mesh& mesh) {
  const auto faces = faces_of_edges(mesh);
  std::map<std::set<std::array<double, 3>>, std::vector<std::size_t>> by_place;
  for (std::size_t side = 0; side < 3 * mesh.triangles.size(); ++side) {
    const Ends ends = ends_of_side(mesh, side);
    if (faces.at(ends).size() > 1) continue;
    const glm::dvec3 a = mesh.position(ends.first);
    const glm::dvec3 b = mesh.position(ends.second);
    by_place[{{a.x, a.y, a.z}, {b.x, b.y, b.z}}].push_back(side);
  }
  std::vector<std::vector<std::size_t>> seams;
  for (const auto& [place, sides] : by_place) {
    if (sides.size() > 1) seams.push_back(sides);
  }
  return seams;
}

/// Of the sides' ends that are in one place, keeps the lowest vertex.
void join_sides(Mesh& mesh, const std::vector<std::size_t>& sides) {
  std::set<unsigned> ends;
  for (const std::size_t side : sides) {
    ends.insert({ends_of_side(mesh, side).first, ends_of_side(mesh, side).second});
  }
  for (Triangle& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      if (!ends.contains(triangle[corner])) continue;
      triangle[corner] = *std::ranges::find(ends, mesh.position(triangle[corner]),
                                            [&](unsigned end) { return mesh.position(end); });
    }
  }
}

void stitch_plainly(Mesh& mesh) {
  const auto seams = coinciding_sides(mesh);
  for (const auto& sides : seams) {
    if (sides.size() == 2) join_sides(mesh, sides);
  }
  const Mesh paired = mesh;
  const auto faces = faces_of_edges(paired);
  const auto is_open = [&](auto side) { return faces.at(ends_of_side(paired, side)).size() == 1; };
  for (const auto& sides : seams) {
    if (std::ranges::any_of(sides, is_open)) join_sides(mesh, sides);
  }
}

bool runs_upwards(Triangle triangle, Ends edge) {
  const auto [low, high] = edge;
  return (triangle.x == low && triangle.y == high) || (triangle.y == low && triangle.z == high) ||
         (triangle.z == low && triangle.x == high);
}

/// Whether to flip each triangle.
std::vector<bool> flips_to_orient(const Mesh& mesh) {
  const auto faces = faces_of_edges(mesh);
  std::vector<bool> flips(mesh.triangles.size());
  std::map<std::size_t, bool> opposes_first;
  for (std::size_t first = 0; first < flips.size(); ++first) {
    if (!opposes_first.try_emplace(first, false).second) continue;
    std::vector surface{first};
    bool has_two_sides = true;
    std::size_t opposed = 0;
    for (std::size_t side = 0; side < 3 * surface.size(); ++side) {
      const std::size_t face = surface[side / 3];
      const Ends edge = ends_of_side(mesh, 3 * face + side % 3);
      if (faces.at(edge).size() != 2) continue;
      const std::size_t other = faces.at(edge)[0] + faces.at(edge)[1] - face;
      const bool opposes = opposes_first[face] != (runs_upwards(mesh.triangles[face], edge) ==
                                                   runs_upwards(mesh.triangles[other], edge));
      if (opposes_first.try_emplace(other, opposes).second) {
        surface.push_back(other);
        opposed += opposes ? 1 : 0;
      }
      has_two_sides = has_two_sides && opposes_first[other] == opposes;
    }
    for (const std::size_t face : surface) {
      flips[face] = has_two_sides && opposes_first[face] != (2 * opposed > surface.size());
    }
  }
  return flips;
}

Mesh without_unused_vertices(const Mesh& mesh) {
  std::vector<glm::dvec3> positions;
  std::map<unsigned, unsigned> numbers;
  for (const unsigned vertex : vertices_of(mesh.triangles)) {
    numbers[vertex] = static_cast<unsigned>(positions.size());
    positions.push_back(mesh.position(vertex));
  }
  Mesh result{Array<glm::dvec3>(positions), mesh.triangles};
  for (Triangle& each : result.triangles)
    each = {numbers[each.x], numbers[each.y], numbers[each.z]};
  return mesh.is_double() ? result : in_float(result);
}

}  // namespace

CleanMesh clean_plainly(const Mesh& dirty, bool stitches) {
  CleanMesh clean{bare(dirty), {}, {}, {}};
  for (unsigned face = 0; face < dirty.triangles.size(); ++face) clean.input_faces.push_back(face);
  drop_triangles(clean);
  if (stitches) {
    const auto before = std::ssize(vertices_of(clean.mesh.triangles));
    stitch_plainly(clean.mesh);
    clean.changes.stitched_vertices = before - std::ssize(vertices_of(clean.mesh.triangles));
    drop_triangles(clean);
  }

  const std::vector<bool> flips = flips_to_orient(clean.mesh);
  for (std::size_t face = 0; face < flips.size(); ++face) {
    Triangle& given = clean.as_given.emplace_back(dirty.triangles[clean.input_faces[face]]);
    if (!flips[face]) continue;
    std::swap(given.y, given.z);
    std::swap(clean.mesh.triangles[face].y, clean.mesh.triangles[face].z);
    ++clean.changes.flipped_triangles;
  }

  clean.mesh = without_unused_vertices(clean.mesh);
  clean.changes.unused_vertices =
      static_cast<std::int64_t>(dirty.vertex_count() - clean.mesh.vertex_count()) -
      clean.changes.stitched_vertices;
  return clean;
}

}  // namespace rill::test
