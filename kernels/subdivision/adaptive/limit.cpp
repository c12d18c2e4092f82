// A face is split towards a site until that lies in a middle quarter, which is regular and so a
// polynomial. Each fan keeps as many levels as the sites nearest to its vertex need.

#include <rill/kernels/subdivision/adaptive/bezier.hpp>
#include <rill/kernels/subdivision/adaptive/limit.hpp>
#include <rill/kernels/subdivision/adaptive/sites.hpp>
#include <rill/kernels/subdivision/attributes/normals.hpp>
#include <rill/kernels/subdivision/cage/descent.hpp>
#include <rill/streams/scan.hpp>

namespace rill::subdivision {
namespace {

/// A face and its quarters.
constexpr int fewest_levels = 2;

/// The counts are negated, since there is no atomic maximum.
RILL_KERNEL void request_levels(Site site, Table<Triangle> triangles, Scatter<int> counts) {
  const int corner = quarter_at(Site::steps / 2, site.cell);
  if (corner == middle_quarter || site.corner() != none) return;
  const glm::ivec3 weights = site.weights();
  const int distance = Site::steps - std::max({weights.x, weights.y, weights.z});
  int count = fewest_levels;
  for (int size = Site::steps / 2; distance < size; size /= 2) ++count;
  const Id vertex = vertex_at(triangles, 3 * site.face + corner);
  if (-count < counts.atomic_load(vertex)) counts.atomic_min(vertex, -count);
}

RILL_KERNEL void size_fan(const Fan& fan, int count, std::int64_t& size) {
  size = -count * (std::int64_t{fan.count} + 1);
}

/// Where a fan's levels lie: one after another, each with its centre first.
struct Shelves {
  Table<Fan> fans;
  Table<std::int64_t> starts;

  RILL_KERNEL FanLevel level(Id vertex, int number) const {
    const std::int64_t start = starts[vertex] + number * (std::int64_t{fans[vertex].count} + 1);
    return {start - vertex, start + 1 - fans[vertex].first, 1};
  }
};

template <class Real>
RILL_KERNEL void shelve_fan(Index at, FanTile tile, const Cage<Real>& cage, Shelves shelves,
                            int count, Scatter<FastVec3<Real>> points, Scatter<Vec3<Real>> limits) {
  const auto vertex = static_cast<Id>(at.x);
  cage.start_fan(tile, vertex, points, shelves.level(vertex, 0));
  for (int level = 1; level < -count; ++level) {
    cage.advance_fan(tile, vertex, points, shelves.level(vertex, level - 1),
                     shelves.level(vertex, level));
  }
  const auto offset = cage.fan_limit(tile, vertex, points, shelves.level(vertex, 0));
  if (tile.leads()) limits.store(vertex, packed(cage.point(vertex) + offset));
}

/// The limit surface round a site that is not at a corner, relative to its face's first vertex.
template <class Real>
class Neighbourhood {
 public:
  using Point = FastVec3<Real>;

  RILL_KERNEL Neighbourhood(Site site, const Cage<Real>& cage, const Shelves& shelves,
                            const Table<Point>& fan_points) {
    const Triangle corners = cage.triangles[site.face];
    const auto pin = [&, face = site.face](int corner, int level) {
      return read_pin(cage.anchor(3 * face + corner, corners[corner], corners.x), fan_points,
                      shelves.level(corners[corner], level));
    };
    GridCells<1, Point> first;
    RILL_UNROLL
    for (int corner = 0; corner < 3; ++corner)
      pin(corner, 0).start(Grid<1, Point>(first.data()), corner);
    Descent descent(first, pin);
    int steps = Site::steps;
    while (!descent.is_regular()) site.cell = descent.towards(site.cell, steps /= 2);

    const Grid<1, Point> net = descent.net();
    start_ = net(0, 0, 0);
    RILL_UNROLL
    for (Point& cell : descent.cells) cell = cell - start_;
    weights_ = Vec3<Real>(steps - site.cell.x - site.cell.y, site.cell.x, site.cell.y) /
               static_cast<Real>(steps);
    plane_ = Quartic<Point>(net).tangent_triangle(weights_);
  }

  RILL_KERNEL Point point() const {
    return start_ + times(1.0 / 24,
                          weights_.x * plane_[0] + weights_.y * plane_[1] + weights_.z * plane_[2]);
  }

  RILL_KERNEL glm::vec3 normal() const {
    return normal_of(plane_[1] - plane_[0], plane_[2] - plane_[0]);
  }

 private:
  Point start_;
  Vec3<Real> weights_;
  Corners<Point> plane_;
};

/// One of the two outputs is empty. Points are taken in the first face of an edge, so that they are
/// bit-identical on both sides of a seam that the topology lacks.
template <class Real>
RILL_KERNEL void sample_limit(Index at, Site site, const Cage<Real>& cage, Shelves shelves,
                              Table<FastVec3<Real>> fan_points, Table<Vec3<Real>> limits,
                              Table<Id> first_sides, Scatter<Vec3<Real>> points,
                              Scatter<glm::vec3> normals) {
  const bool makes_point = points.size() > 0;
  if (site.corner() != none) {
    if (makes_point) points.store(at.x, limits[vertex_at(cage.triangles, site.corner())]);
    return;
  }
  if (makes_point) site = site.in_first_face(first_sides, cage.triangles);
  const Neighbourhood<Real> near(site, cage, shelves, fan_points);
  if (makes_point) {
    points.store(at.x, packed(cage.point(cage.triangles[site.face].x) + near.point()));
  } else {
    normals.store(at.x, near.normal());
  }
}

template <class Real>
void sample(const Topology& topology, const View<const Vec3<Real>>& control,
            const Stream<Site>& sites, const View<Vec3<Real>>& points,
            const View<glm::vec3>& normals) {
  const std::int64_t vertices = control.size();
  Stream<int> counts(vertices);
  fill(counts, -fewest_levels);
  run<request_levels>(sites, topology.triangles, counts);
  Stream<std::int64_t> starts(vertices + 1);
  fill(starts, 0);
  run<size_fan>(topology.fans, counts, slice(starts, 0, vertices));
  exclusive_scan(starts, starts);

  const Cage<Real> cage(topology, control);
  const Shelves shelves{topology.fans, starts};
  Stream<FastVec3<Real>> fan_points(to_vector(slice(starts, vertices, vertices + 1))[0]);
  Stream<Vec3<Real>> limits(vertices);
  run<shelve_fan<Real>>(cage, shelves, counts, fan_points, limits);
  run<sample_limit<Real>>(sites, cage, shelves, fan_points, limits, topology.edges.first_sides,
                          points, normals);
}

}  // namespace

template <class Real>
Stream<Vec3<Real>> limit_points(const Topology& topology, const View<const Vec3<Real>>& control,
                                const Stream<Site>& sites) {
  Stream<Vec3<Real>> points(sites.size());
  sample<Real>(topology, control, sites, points, Stream<glm::vec3>());
  return points;
}

template <class Real>
Stream<glm::vec3> limit_normals(const Topology& topology, const View<const Vec3<Real>>& control,
                                const Stream<Site>& sites) {
  Stream<glm::vec3> normals(sites.size());
  sample<Real>(topology, control, sites, Stream<Vec3<Real>>(), normals);
  CornerNormals(topology).set<Real>(control, corners_at(sites), normals);
  return normals;
}

template Stream<glm::vec3> limit_points(const Topology&, const View<const glm::vec3>&,
                                        const Stream<Site>&);
template Stream<glm::vec3> limit_normals(const Topology&, const View<const glm::vec3>&,
                                         const Stream<Site>&);
template Stream<glm::dvec3> limit_points(const Topology&, const View<const glm::dvec3>&,
                                         const Stream<Site>&);
template Stream<glm::vec3> limit_normals(const Topology&, const View<const glm::dvec3>&,
                                         const Stream<Site>&);

}  // namespace rill::subdivision
