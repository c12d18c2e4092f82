// The tangents at a vertex are the sums of its spokes that shrink most slowly under refinement. A
// sector is the part of a fan between two sharp spokes, and has a normal of its own.

#include <rill/kernels/subdivision/attributes/normals.hpp>
#include <rill/kernels/subdivision/cage/cage.hpp>
#include <rill/kernels/subdivision/cage/geometry.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

/// A dart's tangents have no closed form, so its fan is refined until it is flat.
constexpr int dart_levels = 20;

RILL_KERNEL void flatten_dart(Index at, FanTile tile, const Cage<double>& cage,
                              Scatter<glm::dvec3> points) {
  const auto vertex = static_cast<Id>(at.x);
  if (cage.fans[vertex].kind != VertexKind::dart) return;
  cage.start_fan(tile, vertex, points, cage.alternate_level(0));
  for (int level = 0; level < dart_levels; ++level) {
    cage.advance_fan(tile, vertex, points, cage.alternate_level(level),
                     cage.alternate_level(level + 1));
  }
}

struct Sector {
  Walk start;  ///< anticlockwise, from its first spoke
  int faces = 0;
  bool is_closed = false;

  RILL_KERNEL Sector(const Table<Spoke>& spokes, const Wedge& wedge) {
    Walk back{wedge.previous, wedge.next};
    while (!spokes[back.at].is_sharp() && back.at != wedge.previous) back.step(spokes);
    start = {back.at, back.from};
    Walk walk = start;
    for (++faces; !spokes[walk.at].is_sharp() && walk.at != start.from; ++faces) walk.step(spokes);
    is_closed = walk.at == start.from;
  }
};

/// Turns a unit vector in equal steps.
struct Dial {
  glm::dvec2 step;
  glm::dvec2 hand{1, 0};

  RILL_KERNEL explicit Dial(double angle)
      : step(cosine(angle), cosine(std::numbers::pi / 2 - angle)) {}

  RILL_KERNEL void turn() {
    hand = {hand.x * step.x - hand.y * step.y, hand.x * step.y + hand.y * step.x};
  }
};

RILL_KERNEL void normal_at(Id corner, const Cage<double>& cage, Table<glm::dvec3> dart_points,
                           glm::vec3& normal) {
  if (corner == none) return;
  const Id vertex = vertex_at(cage.triangles, corner);
  const VertexKind kind = cage.fans[vertex].kind;
  const auto tip = [&](Id spoke) {
    if (kind != VertexKind::dart)
      return cage.point(cage.spokes[spoke].far_vertex) - cage.point(vertex);
    const FanLevel level = cage.alternate_level(dart_levels);
    return dart_points[level.tip(spoke)] - dart_points[level.centre(vertex)];
  };

  const Sector sector(cage.spokes, cage.wedges[corner]);
  Dial dial((sector.is_closed ? 2 : 1) * std::numbers::pi / sector.faces);
  const glm::dvec3 first = tip(sector.start.from);
  glm::dvec3 last = first;
  glm::dvec3 by_cosine(0);
  glm::dvec3 by_sine(0);
  glm::dvec3 area(0);
  double sines = 0;
  Walk walk = sector.start;
  for (int face = 0; face < sector.faces; ++face, walk.step(cage.spokes)) {
    const glm::dvec3 next = tip(walk.at);
    dial.turn();
    by_cosine += dial.hand.x * next;
    by_sine += dial.hand.y * next;
    sines += dial.hand.y;
    area += cross(last, next);
    last = next;
  }

  normal = glm::vec3(0);
  if (kind == VertexKind::smooth || kind == VertexKind::dart) {
    normal = normal_of(by_cosine, by_sine);
  } else if (kind == VertexKind::crease && !sector.is_closed && sector.faces > 1) {
    const double end_weight = (dial.step.y - sines) / (1 + 2 * dial.step.x);
    normal = normal_of(first - last, by_sine + end_weight * (first + last));
    // Uneven faces can fold the limit surface over, on a scale that no mesh shows.
    if (dot(glm::dvec3(normal), area) < 0) normal = glm::vec3(0);
  }
  // A fixed vertex has no tangent plane in general.
  if (normal == glm::vec3(0)) normal = direction(area);
}

}  // namespace

CornerNormals::CornerNormals(const Topology& topology)
    : topology_(&topology), positions_(topology.fans.size()) {
  if (topology.has_creases && topology.count_vertices(VertexKind::dart) > 0) {
    fan_points_.resize(2 * Cage<double>(topology, positions_).fan_points_per_level());
  }
}

template <class Real>
void CornerNormals::set(const View<const Vec3<Real>>& positions, const View<const Id>& corners,
                        const View<glm::vec3>& normals) {
  convert<Real, double>(positions, positions_);
  const Cage<double> cage(*topology_, positions_);
  if (!fan_points_.empty()) run<flatten_dart>(over(positions_.size()), cage, fan_points_);
  run<normal_at>(corners, cage, fan_points_, normals);
}

template void CornerNormals::set(const View<const glm::vec3>&, const View<const Id>&,
                                 const View<glm::vec3>&);
template void CornerNormals::set(const View<const glm::dvec3>&, const View<const Id>&,
                                 const View<glm::vec3>&);

}  // namespace rill::subdivision
