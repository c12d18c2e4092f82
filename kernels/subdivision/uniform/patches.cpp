// A tile refines one patch in its scratch memory and writes its points and triangles, whose places
// follow in closed form. Nothing but the fans is stored between levels.

#include <rill/kernels/subdivision/cage/cage.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/kernels/subdivision/uniform/patch.hpp>
#include <rill/kernels/subdivision/uniform/patches.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

template <class Real>
int fan_levels(const Cage<Real>& cage, const Control<Real>& control) {
  return static_cast<int>(control.fan_points.size() / cage.fan_points_per_level());
}

template <class Real>
RILL_KERNEL void refine_fan(Index at, FanTile tile, const Cage<Real>& cage, Uniform options,
                            int levels, Scatter<FastVec3<Real>> points,
                            Scatter<Vec3<Real>> positions) {
  const auto vertex = static_cast<Id>(at.x);
  const auto row = [&](int level) { return cage.fan_level(level, levels); };
  cage.start_fan(tile, vertex, points, row(0));
  for (int level = 1; level < levels; ++level) {
    cage.advance_fan(tile, vertex, points, row(level - 1), row(level));
  }
  auto offset = FastVec3<Real>(0, 0, 0);
  if (options.limit) {
    offset = cage.fan_limit(tile, vertex, points, row(0));
  } else if (options.levels > 0) {
    offset = cage.next_centre(tile, vertex, points, row(options.levels - 1));
  }
  if (tile.leads()) positions.store(vertex, packed(cage.point(vertex) + offset));
}

template <int N, class Point>
struct PatchScratch {
  static constexpr int levels = std::countr_zero(unsigned{N}) + 1;

  /// Successive levels alternate between the two.
  GridCells<N, Point> last;
  GridCells<N / 2, Point> spare;
  std::array<Pin<Point>, std::size_t{3} * levels> pins;
  std::array<Side, 3> sides;
  std::array<Id, own_points(N)> vertices;
};

template <int N, class Real>
using PatchTile = Tile<std::min(2 * N, 16), PatchScratch<N, FastVec3<Real>>>;

/// Refines a patch from one step a side to N.
template <int N, class Real>
struct Refiner {
  using Point = FastVec3<Real>;

  PatchTile<N, Real> tile;
  Patch patch{};

  template <int Steps>
  RILL_KERNEL Grid<Steps, Point> grid() const {
    constexpr bool is_last = std::countr_zero(unsigned{N / Steps}) % 2 == 0;
    return Grid<Steps, Point>(is_last ? tile.scratch().last.data() : tile.scratch().spare.data());
  }

  /// Goes from the face, quarter by quarter, down to a patch.
  RILL_KERNEL void descend(const Cage<Real>& cage, const Table<Point>& fan_points, int levels,
                           Id face, const Patch& target) {
    for (;;) {
      // Those of all levels at once, so that the lanes wait for memory only once.
      for (const int number : tile.each(3 * PatchScratch<N, Point>::levels)) {
        const int corner = number % 3;
        const int level = patch.level + number / 3;
        if (!patch.is_pinned(corner) || level == levels) continue;
        const Anchor<Point> anchor =
            cage.anchor(3 * face + corner, vertex_at(cage.triangles, 3 * face + corner),
                        cage.triangles[face].x);
        tile.scratch().pins[number] = read_pin(anchor, fan_points, cage.fan_level(level, levels));
      }
      tile.sync();
      if (patch.level == 0) pin<1>();
      if (patch.level == target.level) return;

      const int half = N << (target.level - patch.level - 1);
      const int quarter = patch.quarter_with(target, half);
      refine<1>(true);
      for (const int corner : tile.each(3)) take_quarter(grid<2>(), quarter, corner, grid<1>());
      tile.sync();
      patch = patch.quarter(quarter, half);
    }
  }

  /// Without `with_apron`, the last grid lacks its apron and its pinned corners.
  template <int Steps = 1>
  RILL_KERNEL void refine_fully(bool with_apron) const {
    refine<Steps>(2 * Steps < N || with_apron);
    if constexpr (2 * Steps < N) refine_fully<2 * Steps>(with_apron);
  }

 private:
  template <int Steps>
  RILL_KERNEL void refine(bool with_apron) const {
    RILL_UNROLL
    for (const int number : tile.each(own_points(Steps))) {
      refine_point(grid<Steps>(), own_cell<Steps>(number), grid<2 * Steps>(), with_apron);
    }
    tile.sync();
    if (with_apron) pin<2 * Steps>();
  }

  template <int Steps>
  RILL_KERNEL void pin() const {
    constexpr int first = 3 * std::countr_zero(unsigned{Steps});
    RILL_UNROLL
    for (const int corner : tile.each(3)) {
      if (patch.is_pinned(corner)) tile.scratch().pins[first + corner].write(grid<Steps>(), corner);
    }
    tile.sync();
  }
};

/// Triangles are written as these, since a GPU stores 16 bytes at a time much faster than 12.
struct alignas(16) FourIndices {
  Id a, b, c, d;
};

struct PatchJob {
  std::int64_t first_patch;
  Id first_vertex;
  int fan_levels;
  bool limit;
};

template <int N, class Real>
RILL_KERNEL void refine_patch(Index at, PatchTile<N, Real> tile, const Cage<Real>& cage,
                              const Numbering& numbering, PatchJob job,
                              Table<FastVec3<Real>> fan_points, Scatter<Vec3<Real>> points,
                              Scatter<glm::vec3> normals, Scatter<FourIndices> indices) {
  const int depth = N == 1 << deepest_patch ? numbering.levels - deepest_patch : 0;
  const std::int64_t number = job.first_patch + at.x;
  const auto face = static_cast<Id>(number >> 2 * depth);
  const Patch patch = Patch::numbered(static_cast<Id>(number) & ((1U << 2 * depth) - 1), depth, N);
  auto& scratch = tile.scratch();
  for (const int side : tile.each(3)) scratch.sides[side] = numbering.side(3 * face + side);
  const Rows rows = numbering.rows(face);

  Refiner<N, Real> refiner{tile};
  auto origin = FastVec3<Real>(0, 0, 0);
  if (points.size() > 0) {
    origin = cage.point(cage.triangles[face].x);
    refiner.descend(cage, fan_points, job.fan_levels, face, patch);
    refiner.refine_fully(job.limit || normals.size() > 0);
  }
  tile.sync();

  const PatchPattern<N>& pattern = PatchPattern<N>::get();
  const auto grid = refiner.template grid<N>();
  const auto write_point = [&](Id vertex, Cell cell) {
    if (points.size() == 0) return;
    const Id place = vertex - job.first_vertex;
    points.store(place, packed(origin + (job.limit ? grid.star(cell).limit() : grid[cell])));
    if (normals.size() > 0) normals.store(place, grid.star(cell).normal());
  };
  for (const int point : tile.each(pattern.rim_points)) {
    const Cell cell = pattern.cell(point);
    const RimCell rim(patch.in_face(cell), N << depth);
    const Place place = rim.is_inside() ? Place{rows.inside(patch.in_face(cell)), true}
                                        : scratch.sides[rim.side][rim.step];
    scratch.vertices[point] = place.vertex;
    if (place.is_owned && patch.owns<N>(cell, N << depth)) write_point(place.vertex, cell);
  }
  for (const int turn : tile.each(own_points(N) - pattern.rim_points)) {
    const int point = pattern.rim_points + turn;
    const Cell cell = pattern.cell(point);
    const Id vertex = rows.inside(patch.in_face(cell));
    scratch.vertices[point] = vertex;
    write_point(vertex, cell);
  }
  if (indices.size() == 0) return;
  tile.sync();

  constexpr int fours = 3 * N * N / 4;
  const auto& vertices = scratch.vertices;
  RILL_UNROLL
  for (const int four : tile.each(fours)) {
    const auto [corners] = pattern.corners[four];
    indices.store(at.x * fours + four, {vertices[corners[0]], vertices[corners[1]],
                                        vertices[corners[2]], vertices[corners[3]]});
  }
}

template <int Depth, class Real>
void refine_patches_of_depth(const Control<Real>& control, const Lattice& lattice, const Band& band,
                             const BandOutputs<Real>& outputs) {
  if constexpr (Depth < deepest_patch) {
    if (lattice.levels() > Depth) {
      return refine_patches_of_depth<Depth + 1>(control, lattice, band, outputs);
    }
  }
  const Cage<Real> cage(*control.topology, control.points);
  const PatchJob job{band.triangles.begin >> 2 * Depth, static_cast<Id>(band.vertices.begin),
                     fan_levels(cage, control), control.options.limit};
  run<refine_patch<1 << Depth, Real>>(over(band.triangles.size() >> 2 * Depth), cage,
                                      lattice.numbering(), job, control.fan_points, outputs.points,
                                      outputs.normals, viewed_as<FourIndices>(outputs.triangles));
}

}  // namespace

std::int64_t fan_points_needed(const Topology& topology, const Uniform& options, bool has_normals) {
  // Only the limit surface depends on the apron of the last level.
  const int levels =
      options.limit || has_normals ? options.levels + 1 : std::max(options.levels, 1);
  return (topology.fans.size() + topology.spokes.size()) * levels;
}

template <class Real>
void refine_fans(const Control<Real>& control, const View<Vec3<Real>>& points) {
  const Cage<Real> cage(*control.topology, control.points);
  run<refine_fan<Real>>(over(points.size()), cage, control.options, fan_levels(cage, control),
                        control.fan_points, points);
}

template <class Real>
void refine_patches(const Control<Real>& control, const Lattice& lattice, const Band& band,
                    const BandOutputs<Real>& outputs) {
  if (lattice.levels() > 0) return refine_patches_of_depth<1>(control, lattice, band, outputs);
  if (outputs.triangles.empty()) return;
  copy_stream(slice(lattice.seams().vertices.triangles, band.triangles.begin, band.triangles.end),
              outputs.triangles);
}

Stream<Triangle> triangles_of(const Topology& topology, const Lattice& lattice) {
  const Band whole = lattice.whole();
  const auto count = static_cast<double>(whole.triangles.size());
  require_room({count, 0, 0, count * sizeof(Triangle), true});
  Stream<Triangle> triangles(whole.triangles.size());
  const Control<float> unused{
      &topology, Stream<glm::vec3>(topology.fans.size()), {}, Stream<PaddedVec3>()};
  refine_patches(unused, lattice, whole, {.triangles = triangles});
  return triangles;
}

template void refine_fans(const Control<float>&, const View<glm::vec3>&);
template void refine_fans(const Control<double>&, const View<glm::dvec3>&);
template void refine_patches(const Control<float>&, const Lattice&, const Band&,
                             const BandOutputs<float>&);
template void refine_patches(const Control<double>&, const Lattice&, const Band&,
                             const BandOutputs<double>&);

}  // namespace rill::subdivision
