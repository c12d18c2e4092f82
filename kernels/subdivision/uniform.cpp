// Each input face becomes a regular grid, which is cut into patches of at most 16 steps a side. A
// tile refines one patch in its scratch memory and writes its points and triangles, whose places
// follow in closed form. Nothing but the fans is stored between levels.

#include <rill/kernels/subdivision/patch.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/kernels/subdivision/uniform.hpp>
#include <rill/streams/run.hpp>

#include <cmath>

namespace rill::subdivision {
namespace {

constexpr int deepest_patch = 4;

/// Only limit positions depend on the apron of the last level.
RILL_KERNEL int fan_levels(Uniform options) {
  return options.limit ? options.levels + 1 : std::max(options.levels, 1);
}

template <class Real>
RILL_KERNEL void refine_fan(Index at, FanTile tile, const Cage<Real>& cage, Uniform options,
                            Scatter<FastVec3<Real>> points, Scatter<Vec3<Real>> positions) {
  const auto vertex = static_cast<Id>(at.x);
  const auto row = [&](int level) { return cage.fan_level(level, fan_levels(options)); };
  cage.start_fan(tile, vertex, points, row(0));
  for (int level = 1; level < fan_levels(options); ++level) {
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

  /// The base-4 digits of `path` lead from the face, quarter by quarter, down to the patch.
  RILL_KERNEL void descend(const Cage<Real>& cage, const Table<Point>& fan_points, int levels,
                           Id face, std::int64_t path, int depth) {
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
      if (depth-- == 0) return;

      const auto quarter = static_cast<int>(path >> 2 * depth & 3);
      refine<1>(true);
      for (const int corner : tile.each(3)) take_quarter(grid<2>(), quarter, corner, grid<1>());
      tile.sync();
      patch = patch.quarter(quarter, N << depth);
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

template <int N, class Real>
RILL_KERNEL void refine_patch(Index at, PatchTile<N, Real> tile, const Cage<Real>& cage,
                              Uniform options, Table<FastVec3<Real>> fan_points,
                              Scatter<Vec3<Real>> positions, Scatter<FourIndices> indices) {
  const int depth = N == 1 << deepest_patch ? options.levels - deepest_patch : 0;
  const auto face = static_cast<Id>(at.x >> 2 * depth);
  const Numbering numbering(cage, face, N << depth);
  const auto origin = cage.point(cage.triangles[face].x);

  Refiner<N, Real> refiner{tile};
  refiner.descend(cage, fan_points, fan_levels(options), face, at.x, depth);
  refiner.refine_fully(options.limit);

  const PatchPattern<N>& pattern = PatchPattern<N>::get();
  const Patch patch = refiner.patch;
  const auto grid = refiner.template grid<N>();
  auto& vertices = tile.scratch().vertices;
  const auto write_point = [&](Id vertex, Cell cell) {
    positions.store(vertex,
                    packed(origin + (options.limit ? grid.star(cell).limit() : grid[cell])));
  };
  for (const int number : tile.each(pattern.rim_points)) {
    const Cell cell = pattern.cell(number);
    const Place place = numbering[patch.in_face(cell)];
    vertices[number] = place.vertex;
    if (place.is_owned && patch.owns<N>(cell, N << depth)) write_point(place.vertex, cell);
  }
  for (const int turn : tile.each(own_points(N) - pattern.rim_points)) {
    const int number = pattern.rim_points + turn;
    const Cell cell = pattern.cell(number);
    vertices[number] = numbering.inside(patch.in_face(cell));
    write_point(vertices[number], cell);
  }
  tile.sync();

  constexpr int fours = 3 * N * N / 4;
  RILL_UNROLL
  for (const int number : tile.each(fours)) {
    const auto [corners] = pattern.corners[number];
    indices.store(at.x * fours + number, {vertices[corners[0]], vertices[corners[1]],
                                          vertices[corners[2]], vertices[corners[3]]});
  }
}

template <class Real>
StreamMesh<Real> make_room(const Cage<Real>& cage, const Uniform& options) {
  const double n = std::ldexp(1.0, options.levels);
  const auto faces = static_cast<double>(cage.triangles.size());
  const double triangles = faces * n * n;
  const double vertices = static_cast<double>(cage.fans.size()) +
                          static_cast<double>(cage.edge_count()) * (n - 1) +
                          faces * (n - 1) * (n - 2) / 2;
  const double fan_points = static_cast<double>(cage.fan_points_per_level()) * fan_levels(options);
  require_room({.triangles = triangles,
                .vertices = vertices,
                .most_vertices = none,
                .bytes = triangles * sizeof(Triangle) + vertices * sizeof(Vec3<Real>) +
                         fan_points * sizeof(FastVec3<Real>),
                .is_exact = true});
  return {Stream<Vec3<Real>>(static_cast<std::int64_t>(vertices)),
          Stream<Triangle>(static_cast<std::int64_t>(triangles))};
}

template <int Depth, class Real>
void refine_patches(const Cage<Real>& cage, const Uniform& options,
                    const Stream<FastVec3<Real>>& fan_points, StreamMesh<Real>& mesh) {
  if constexpr (Depth < deepest_patch) {
    if (options.levels > Depth) return refine_patches<Depth + 1>(cage, options, fan_points, mesh);
  }
  const Shape fours = mesh.triangles.size() / 4 * 3;
  const View indices(mesh.triangles.context(),
                     reinterpret_cast<FourIndices*>(mesh.triangles.data()), fours,
                     Strides::dense(fours));
  run<refine_patch<1 << Depth, Real>>(over(mesh.triangles.size() >> 2 * Depth), cage, options,
                                      fan_points, mesh.positions, indices);
}

}  // namespace

template <class Real>
StreamMesh<Real> subdivide_uniform(const Topology& topology, const Stream<Vec3<Real>>& positions,
                                   const Uniform& options) {
  validate(options);
  const ScopedContext scope(positions.context());
  const Cage<Real> cage(topology, positions);
  StreamMesh<Real> mesh = make_room(cage, options);
  Stream<FastVec3<Real>> fan_points(cage.fan_points_per_level() * fan_levels(options));
  run<refine_fan<Real>>(over(positions.size()), cage, options, fan_points, mesh.positions);
  if (options.levels == 0) {
    mesh.triangles = topology.triangles.clone();
  } else {
    refine_patches<1>(cage, options, fan_points, mesh);
  }
  return mesh;
}

template StreamMesh<float> subdivide_uniform(const Topology&, const Stream<glm::vec3>&,
                                             const Uniform&);
template StreamMesh<double> subdivide_uniform(const Topology&, const Stream<glm::dvec3>&,
                                              const Uniform&);

}  // namespace rill::subdivision
