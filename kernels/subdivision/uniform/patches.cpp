// A tile refines a batch of patches and writes their points and triangles, whose places
// follow in closed form. Nothing but the fans is stored between levels.

#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/kernels/subdivision/uniform/batch.hpp>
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

/// Triangles are written as these, since a GPU stores 16 bytes at a time much faster than 12.
struct alignas(16) FourIndices {
  Id a, b, c, d;
};

struct PatchJob {
  Range patches;
  Id first_vertex;
  int fan_levels;
  bool limit;
};

template <int N, class Real>
struct PatchScratch {
  static constexpr int patches = Batch<N, Real>::patches;
  /// How many patches are written at a time. Small ones would leave lanes idle.
  static constexpr int group = N == 1 << deepest_patch ? 1 : patches;
  static constexpr int cells = std::tuple_size_v<GridCells<N, Id>>;

  struct Member {
    std::array<Side, 3> sides;
    Rows rows;
    Patch patch;
    std::array<Real, 3> origin;  ///< of its face
  };

  Batch<N, Real> batch;
  std::array<Member, patches> members;
  /// By their places in a grid: a group's vertices, and where each goes, or `none` if another patch
  /// writes it.
  std::array<std::array<Id, cells>, group> vertices, targets;
};

template <int N, class Real>
using PatchTile = Tile<32, PatchScratch<N, Real>>;

/// The steps of one tile's work on a batch of patches.
template <int N, class Real>
struct PatchWork {
  using Point = FastVec3<Real>;
  using Pattern = PatchPattern<N>;

  PatchTile<N, Real> tile;
  PatchJob job;
  int depth;           ///< how many times a face is cut into patches
  std::int64_t first;  ///< patch
  int count;

  RILL_KERNEL Id face(int member) const { return static_cast<Id>((first + member) >> 2 * depth); }

  RILL_KERNEL Patch patch(int member) const {
    return Patch::numbered(static_cast<Id>(first + member) & ((1U << 2 * depth) - 1), depth, N);
  }

  RILL_KERNEL void locate(const Numbering& numbering) const {
    tile.template each<3>(count, [&](int member, int side) {
      auto& own = tile.scratch().members[member];
      own.sides[side] = numbering.side(3 * face(member) + side);
      if (side != 0) return;
      own.rows = numbering.rows(face(member));
      own.patch = patch(member);
    });
  }

  RILL_KERNEL void refine(const Cage<Real>& cage, const Table<Point>& fan_points,
                          bool with_apron) const {
    auto& batch = tile.scratch().batch;
    const auto anchor = [&](Id face, int corner) {
      return cage.anchor(3 * face + corner, vertex_at(cage.triangles, 3 * face + corner),
                         cage.triangles[face].x);
    };
    const auto pin = [&](const Anchor<Point>& at, int level) {
      return read_pin(at, fan_points, cage.fan_level(level, job.fan_levels));
    };

    tile.template each<3>(count, [&](int member, int corner) {
      const Id own = face(member);
      tile.scratch().members[member].origin[corner] =
          (&cage.positions[cage.triangles[own].x].x)[corner];
      const bool is_pinned = patch(member).is_pinned(corner, N, N << depth);
      batch.set_pinned(member, corner, is_pinned);
      if (!is_pinned) return;
      const Anchor<Point> at = anchor(own, corner);
      RILL_UNROLL
      for (int level = 1; level <= batch.levels; ++level) {
        if (level < batch.levels || with_apron) {
          batch.set_pin(member, corner, level, pin(at, depth + level));
        }
      }
    });
    for (const int member : tile.each(count)) {
      const auto read = [&](int corner, int level) {
        return pin(anchor(face(member), corner), level);
      };
      Descent<Point, decltype(read)> descent(read);
      // In thirds of a step, this cell is inside the patch.
      Cell cell = 3 * patch(member).origin + patch(member).sign;
      for (int left = depth - 1; left >= 0; --left) cell = descent.towards(cell, 3 * N << left);
      batch.set_net(member, descent.cells);
    }
    tile.sync();

    constexpr int width = Pack<Real>::width;
    for (const int pack : tile.each((3 * count + width - 1) / width)) {
      batch.refine(pack * width, with_apron);
    }
  }

  // The rest take a group: `size` members from `start`.

  RILL_KERNEL void number(int start, int size) const {
    auto& scratch = tile.scratch();
    const auto& points = Pattern::get().rim_first;
    const auto set = [&](int member, int place, Id vertex, bool is_owned) {
      scratch.vertices[member][place] = vertex;
      scratch.targets[member][place] = is_owned ? vertex - job.first_vertex : none;
    };
    tile.template each<Pattern::rim_points>(size, [&](int member, int number) {
      const auto& own = scratch.members[start + member];
      const auto point = points[number];
      const Cell cell = depth == 0 ? point.cell() : own.patch.in_face(point.cell());
      const RimCell rim(cell, N << depth);
      const Place place = depth > 0 && rim.is_inside() ? Place{own.rows.inside(cell), true}
                                                       : own.sides[rim.side][rim.step];
      set(member, point.place, place.vertex,
          place.is_owned && (depth == 0 || own.patch.owns(point.cell(), N, N << depth)));
    });
    if constexpr (Pattern::inner_points > 0) {
      tile.template each<Pattern::inner_points>(size, [&](int member, int number) {
        const auto& own = scratch.members[start + member];
        const auto point = points[Pattern::rim_points + number];
        set(member, point.place, own.rows.inside(own.patch.in_face(point.cell())), true);
      });
    }
  }

  /// Calls `body(member, point, target, part)` for each part of each point that is to be written.
  template <int Parts, class Body>
  RILL_KERNEL void for_each_target(int start, int size, const Body& body) const {
    tile.template each<Parts>(size * own_points(N), [&](unsigned number, int part) {
      const auto member = static_cast<int>(size == 1 ? 0 : number / own_points(N));
      const auto point = Pattern::get().points[number - member * own_points(N)];
      const Id target = tile.scratch().targets[member][point.place];
      if (target != none) body(start + member, point, std::int64_t{target}, part);
    });
  }

  /// Coordinate by coordinate, so that a GPU's stores fill whole lines.
  template <bool Limit>
  RILL_KERNEL void write_points(int start, int size, const Scatter<Real>& coordinates) const {
    const auto& batch = tile.scratch().batch;
    const auto& members = tile.scratch().members;
    for_each_target<3>(start, size, [&](int member, auto point, std::int64_t target, int axis) {
      const Real offset = Limit ? batch.template grid<Real>(member, axis).star(point.cell()).limit()
                                : batch.at(member, axis, point.place);
      coordinates.store(3 * target + axis, members[member].origin[axis] + offset);
    });
  }

  RILL_KERNEL void write_normals(int start, int size, const Scatter<glm::vec3>& normals) const {
    for_each_target<1>(start, size, [&](int member, auto point, std::int64_t target, int /*part*/) {
      const auto grid = tile.scratch().batch.template grid<Vec3<Real>>(member);
      normals.store(target, grid.star(point.cell()).normal());
    });
  }

  RILL_KERNEL void write_triangles(int start, int size, const Scatter<FourIndices>& indices) const {
    const std::int64_t before = (first + start - job.patches.begin) * Pattern::fours;
    tile.template each<Pattern::fours>(size, [&](int member, int four) {
      const auto& vertices = tile.scratch().vertices[member];
      const auto [places] = Pattern::get().corners[four];
      indices.store(
          before + (member * Pattern::fours + four),
          {vertices[places[0]], vertices[places[1]], vertices[places[2]], vertices[places[3]]});
    });
  }
};

template <int N, class Real>
RILL_KERNEL void refine_batch(Index at, PatchTile<N, Real> tile, const Cage<Real>& cage,
                              const Numbering& numbering, const PatchJob& job,
                              Table<FastVec3<Real>> fan_points, Scatter<Real> coordinates,
                              Scatter<glm::vec3> normals, Scatter<FourIndices> indices) {
  constexpr int patches = PatchScratch<N, Real>::patches;
  constexpr int group = PatchScratch<N, Real>::group;
  const std::int64_t first = job.patches.begin + at.x * patches;
  const PatchWork<N, Real> work{
      tile, job, N == 1 << deepest_patch ? numbering.levels - deepest_patch : 0, first,
      static_cast<int>(std::min(job.patches.end - first, std::int64_t{patches}))};
  const bool has_points = coordinates.size() > 0;
  work.locate(numbering);
  if (has_points) work.refine(cage, fan_points, job.limit || normals.size() > 0);

  const int size = group == 1 ? 1 : work.count;
  for (int start = 0; start < work.count; start += group) {
    tile.sync();
    work.number(start, size);
    tile.sync();
    if (has_points && job.limit) work.template write_points<true>(start, size, coordinates);
    if (has_points && !job.limit) work.template write_points<false>(start, size, coordinates);
    if (normals.size() > 0) work.write_normals(start, size, normals);
    if (indices.size() > 0) work.write_triangles(start, size, indices);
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
  const PatchJob job{{band.triangles.begin >> 2 * Depth, band.triangles.end >> 2 * Depth},
                     static_cast<Id>(band.vertices.begin),
                     fan_levels(cage, control),
                     control.options.limit};
  constexpr int batch = Batch<1 << Depth, Real>::patches;
  run<refine_batch<1 << Depth, Real>>(over((job.patches.size() + batch - 1) / batch), cage,
                                      lattice.numbering(), job, control.fan_points,
                                      viewed_as<Real>(outputs.points), outputs.normals,
                                      viewed_as<FourIndices>(outputs.triangles));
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
