// Each input face becomes a regular grid, which is cut into patches of at most 16 steps a side. A
// tile refines one patch in its scratch memory and writes its points and triangles, whose places
// follow in closed form. Nothing but the fans is stored between levels.

#include <rill/kernels/subdivision/cage.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/kernels/subdivision/uniform.hpp>
#include <rill/streams/run.hpp>

#include <cmath>

namespace rill::subdivision {
namespace {

constexpr int deepest_patch = 4;

template <class Real>
RILL_KERNEL void refine_fan(Index at, FanTile tile, const Cage<Real>& cage, Uniform options,
                            Scatter<FastVec3<Real>> points, Scatter<Vec3<Real>> positions) {
  const auto vertex = static_cast<Id>(at.x);
  cage.start_fan(tile, vertex, points, cage.row(0));
  for (int level = 0; level < options.levels; ++level) {
    cage.advance_fan(tile, vertex, points, cage.row(level), cage.row(level + 1));
  }
  if (!tile.leads()) return;
  const auto offset = options.limit ? cage.fan_limit(vertex, points, cage.row(0))
                                    : points.load(cage.row(options.levels).centres + vertex);
  positions.store(vertex, packed(cage.point(vertex) + offset));
}

/// A point of an input face's grid in the output, and whether that face is the one to write it.
struct Place {
  Id vertex;
  bool is_owned;
};

/// Numbers the points of one input face's grid.
class Numbering {
 public:
  template <class Real>
  RILL_KERNEL Numbering(const Cage<Real>& cage, Id face, int levels) : n_(1 << levels) {
    const Triangle corners = cage.triangles[face];
    const auto first_on_edges = static_cast<Id>(cage.fans.size());
    const Id per_edge = n_ - 1;
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      const Id edge = cage.side_edges[3 * face + c];
      const Id first = first_on_edges + edge * per_edge;
      const bool rises = corners[c] < corners[next_corner(c)];
      sides_[c] = {corners[c], rises ? first - 1 : first + per_edge, rises ? 1 : -1,
                   cage.edges[edge].first_side == 3 * face + c};
    }
    first_inside_ = first_on_edges + static_cast<Id>(cage.edges.size()) * per_edge +
                    face * (per_edge * (per_edge - 1) / 2);
  }

  RILL_KERNEL Place operator[](Cell cell) const {
    const int k = n_ - cell.x - cell.y;
    if (cell.y == 0 && k > 0) return sides_[0][cell.x];
    if (k == 0 && cell.x > 0) return sides_[1][cell.y];
    if (cell.x == 0) return sides_[2][k];
    const Id row = cell.y - 1;
    return {first_inside_ + row * (n_ - 2) - row * (row - 1) / 2 + (cell.x - 1), true};
  }

 private:
  struct Side {
    Id corner, base;
    int direction;
    bool is_owned;

    RILL_KERNEL Place operator[](int step) const {
      return step == 0 ? Place{corner, false} : Place{base + direction * step, is_owned};
    }
  };

  int n_;
  std::array<Side, 3> sides_{};
  Id first_inside_;
};

/// A triangle within an input face's grid.
struct Patch {
  Cell origin{0, 0};
  int sign = 1;  ///< negative if it is turned by half a turn
  int level = 0;
  unsigned pinned = 0b111;  ///< its corners that are input vertices

  RILL_KERNEL Cell in_face(Cell cell) const { return origin + sign * cell; }

  /// The quarter's sides have n steps.
  RILL_KERNEL Patch quarter(int number, int n) const {
    return {in_face(in_whole(number, n, {0, 0})), number == middle_quarter ? -sign : sign,
            level + 1, pinned & 1U << number};
  }

  /// Of the patches that share a point, exactly one owns it. Upright patches cover every side.
  template <int N>
  RILL_KERNEL bool owns(Cell cell, int face_steps) const {
    if (sign < 0) return cell.x > 0 && cell.y > 0 && cell.x + cell.y < N;
    return cell.y < N && (cell.x < N || origin.x + origin.y + N == face_steps);
  }
};

template <int N, class Point>
struct PatchScratch {
  /// Successive levels alternate between the two.
  GridCells<N, Point> last;
  GridCells<N / 2, Point> spare;
  std::array<Anchor<Point>, 3> anchors;
  std::array<std::array<Id, N + 1>, N + 1> vertices;
};

template <int N, class Real>
using PatchTile = Tile<std::min(2 * N, 16), PatchScratch<N, FastVec3<Real>>>;

/// Refines a patch from one step a side to N.
template <int N, class Real>
struct Refiner {
  using Point = FastVec3<Real>;

  PatchTile<N, Real> tile;
  const Cage<Real>& cage;
  const Table<Point>& fan_points;

  template <int Steps>
  RILL_KERNEL Grid<Steps, Point> grid() const {
    constexpr bool is_last = std::countr_zero(unsigned{N / Steps}) % 2 == 0;
    return Grid<Steps, Point>(is_last ? tile.scratch().last.data() : tile.scratch().spare.data());
  }

  template <int Steps>
  RILL_KERNEL void pin(unsigned pinned, int level) const {
    for (const int corner : tile.each(3)) {
      if ((pinned >> corner & 1) == 0) continue;
      read_pin(tile.scratch().anchors[corner], fan_points, cage.row(level))
          .write(grid<Steps>(), corner);
    }
    tile.sync();
  }

  /// Takes the grid from `level` to the next.
  template <int Steps>
  RILL_KERNEL void refine(unsigned pinned, int level) const {
    for (const int number : tile.each(own_points(Steps))) {
      refine_point(grid<Steps>(), own_cell<Steps>(number), grid<2 * Steps>());
    }
    tile.sync();
    pin<2 * Steps>(pinned, level + 1);
  }

  template <int Steps = 1>
  RILL_KERNEL void refine_fully(unsigned pinned, int level) const {
    refine<Steps>(pinned, level);
    if constexpr (2 * Steps < N) refine_fully<2 * Steps>(pinned, level + 1);
  }

  /// The base-4 digits of `path` lead from the face, quarter by quarter, down to the patch.
  RILL_KERNEL Patch descend(Id face, std::int64_t path, int depth) const {
    for (const int corner : tile.each(3))
      tile.scratch().anchors[corner] = cage.anchor(face, corner);
    Patch patch;
    pin<1>(patch.pinned, 0);
    while (depth-- > 0) {
      const auto quarter = static_cast<int>(path >> 2 * depth & 3);
      refine<1>(patch.pinned, patch.level);
      for (const int corner : tile.each(3)) take_quarter(grid<2>(), quarter, corner, grid<1>());
      tile.sync();
      patch = patch.quarter(quarter, N << depth);
    }
    return patch;
  }
};

/// Numbers a patch's triangles in strips. Short strips fill up long ones, as in `own_cell`.
template <int N, class Vertices>
RILL_KERNEL Triangle patch_triangle(const Vertices& vertices, unsigned number) {
  unsigned row = number / (2 * N);
  unsigned place = number % (2 * N);
  if (const unsigned length = 2 * (N - row) - 1; place >= length) {
    place -= length;
    row = N - 1 - row;
  }
  const unsigned column = place / 2;
  const unsigned turned = place % 2;
  return {vertices[row][column + turned], vertices[row + turned][column + 1],
          vertices[row + 1][column]};
}

template <int N, class Real>
RILL_KERNEL void refine_patch(Index at, PatchTile<N, Real> tile, const Cage<Real>& cage,
                              Uniform options, Table<FastVec3<Real>> fan_points,
                              Scatter<Vec3<Real>> positions, Scatter<Triangle> triangles) {
  const int depth = N == 1 << deepest_patch ? options.levels - deepest_patch : 0;
  const auto face = static_cast<Id>(at.x >> 2 * depth);
  const Numbering numbering(cage, face, options.levels);
  const auto origin = cage.origin(face);

  const Refiner<N, Real> refiner{tile, cage, fan_points};
  const Patch patch = refiner.descend(face, at.x, depth);
  refiner.refine_fully(patch.pinned, patch.level);

  const auto grid = refiner.template grid<N>();
  auto& vertices = tile.scratch().vertices;
  for (const int number : tile.each(own_points(N))) {
    const Cell cell = own_cell<N>(number);
    const Place place = numbering[patch.in_face(cell)];
    vertices[cell.y][cell.x] = place.vertex;
    if (place.is_owned && patch.owns<N>(cell, N << depth)) {
      positions.store(place.vertex,
                      packed(origin + (options.limit ? grid.star(cell).limit() : grid[cell])));
    }
  }
  tile.sync();
  for (const int number : tile.each(N * N)) {
    triangles.store(at.x * N * N + number, patch_triangle<N>(vertices, number));
  }
}

template <class Real>
StreamMesh<Real> make_room(const Cage<Real>& cage, int levels) {
  const double n = std::ldexp(1.0, levels);
  const auto faces = static_cast<double>(cage.triangles.size());
  const double triangles = faces * n * n;
  const double vertices = static_cast<double>(cage.fans.size()) +
                          static_cast<double>(cage.edges.size()) * (n - 1) +
                          faces * (n - 1) * (n - 2) / 2;
  const double fan_points = static_cast<double>(cage.row_length()) * (levels + 1);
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
  run<refine_patch<1 << Depth, Real>>(over(mesh.triangles.size() >> 2 * Depth), cage, options,
                                      fan_points, mesh.positions, mesh.triangles);
}

}  // namespace

template <class Real>
StreamMesh<Real> subdivide_uniform(const Topology& topology, const Stream<Vec3<Real>>& positions,
                                   const Uniform& options) {
  validate(options);
  const ScopedContext scope(positions.context());
  const Cage<Real> cage(topology, positions);
  StreamMesh<Real> mesh = make_room(cage, options.levels);
  Stream<FastVec3<Real>> fan_points(cage.row_length() * (options.levels + 1));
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
