#pragma once

// A tile refines a batch of patches and writes their points and triangles, whose places
// follow in closed form. Nothing but the fans is stored between levels.

#include <rill/kernels/subdivision/uniform/batch.hpp>
#include <rill/kernels/subdivision/uniform/lattice.hpp>

namespace rill::subdivision {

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
  struct Member {
    FaceNumbers face;
    std::array<Formula, PatchPoint::stretches> formulas;
    std::array<Real, 3> origin;  ///< of its face
  };

  Batch<N, Real> batch;
  std::array<Member, Batch<N, Real>::patches> members;
};

/// Large patches have room for few tiles at a time, so more lanes share the writing.
template <int N, class Real>
using PatchTile = Tile<(N < 8 ? 32 : 64), PatchScratch<N, Real>>;

/// The steps of one tile's work on a batch of patches. The last batch is filled up with repeats.
template <int N, class Real>
struct PatchWork {
  using Point = FastVec3<Real>;
  using Pattern = PatchPattern<N>;
  static constexpr int members = Batch<N, Real>::patches;

  PatchTile<N, Real> tile;
  const Cage<Real>& cage;
  Table<Point> fan_points;
  PatchJob job;
  int depth;           ///< how many times a face is cut into patches
  std::int64_t first;  ///< patch

  RILL_KERNEL std::int64_t number(int member) const {
    return std::min(first + member, job.patches.end - 1);
  }
  RILL_KERNEL Id face(int member) const { return static_cast<Id>(number(member) >> 2 * depth); }

  RILL_KERNEL Patch patch(int member) const {
    return Patch::numbered(static_cast<Id>(number(member)) & ((1U << 2 * depth) - 1), depth, N);
  }

  RILL_KERNEL Anchor<Point> anchor(int member, int c) const {
    const Id corner = 3 * face(member) + c;
    return cage.anchor(corner, vertex_at(cage.triangles, corner), cage.triangles[face(member)].x);
  }

  RILL_KERNEL Pin<Point> pin(const Anchor<Point>& at, int level) const {
    return read_pin(at, fan_points, cage.fan_level(level, job.fan_levels));
  }

  RILL_KERNEL const Formula& formula(int member, const PatchPoint& point) const {
    return tile.scratch().members[member].formulas[point.stretch];
  }

  template <class Body>
  RILL_KERNEL void for_each_corner(const Body& body) const {
    for (const int at : tile.each(3 * members)) body(at / 3, at % 3);
    tile.sync();
  }

  /// A scanned model's neighbours lie all over memory.
  RILL_KERNEL void prefetch(const Numbering& numbering, bool has_points) const {
    for_each_corner([&](int member, int c) {
      const Id corner = 3 * face(member) + c;
      numbering.prefetch_side(corner);
      if (!has_points) return;
      cage.positions.prefetch(vertex_at(cage.triangles, corner));
      const Wedge& wedge = cage.wedges[corner];
      for (const int level : {0, job.fan_levels - 1}) {
        const FanLevel row = cage.fan_level(level, job.fan_levels);
        fan_points.prefetch(row.centre(vertex_at(cage.triangles, corner)));
        fan_points.prefetch(row.tip(wedge.next_flank));
        fan_points.prefetch(row.tip(wedge.previous_flank));
      }
    });
  }

  /// Nearly all that is read from memory, in one go, so that a GPU waits for it only once.
  RILL_KERNEL void gather(const Numbering& numbering, bool has_points, bool with_apron) const {
    auto& batch = tile.scratch().batch;
    for_each_corner([&](int member, int c) {
      auto& own = tile.scratch().members[member];
      const Anchor<Point> at = anchor(member, c);
      const Real origin = (&cage.positions[cage.triangles[face(member)].x].x)[c];
      const Rows rows = numbering.rows(face(member));
      own.face.sides[c] = numbering.side(3 * face(member) + c);
      own.origin[c] = origin;
      if (c == 0) own.face.rows = rows;

      if (!has_points) return;

      // Those of a corner that is not pinned are not used.
      const int last = with_apron ? batch.levels : batch.levels - 1;
      std::array<Pin<Point>, Batch<N, Real>::levels + 1> pins;
      RILL_UNROLL
      for (int level = 0; level <= batch.levels; ++level) {
        pins[level] = pin(at, level == 0 ? 0 : depth + std::min(level, last));
      }
      batch.set_pinned(member, c, depth == 0 || patch(member).is_pinned(c, N, N << depth));
      batch.start_net(member, c, pins[0]);
      RILL_UNROLL
      for (int level = 1; level <= batch.levels; ++level) {
        batch.set_pin(member, c, level, pins[level]);
      }
    });
  }

  RILL_KERNEL void find_formulas() const {
    for_each_corner([&](int member, int c) {
      auto& own = tile.scratch().members[member];
      const Patch part = patch(member);
      const auto along = [&](int step) {
        if (depth == 0) return own.face.sides[c][step];
        const Cell cell = from_corner(N, c, step, 0);
        const Place place = own.face.at(part.in_face(cell), N << depth);
        return Place{place.vertex, place.is_owned && part.owns(cell, N, N << depth)};
      };
      own.formulas[c] = Formula::of_corner(along(0));
      own.formulas[PatchPoint::first_side + c] =
          Formula::of_side(along(1).vertex, along(2).vertex, along(3).vertex, along(1).is_owned);
      if (c == 0) own.formulas[PatchPoint::inside] = Formula::of_inside(own.face.rows, part);
    });
  }

  RILL_KERNEL void write_triangles(const Scatter<FourIndices>& indices) const {
    auto& batch = tile.scratch().batch;
    tile.template each<members>(
        Pattern::get().points, [&](int member, const PatchPoint& point, auto /*parts*/) {
          batch.set_vertex(member, point.place, formula(member, point)(point));
        });
    tile.sync();
    const std::int64_t before = (first - job.patches.begin) * Pattern::fours;
    const auto last = static_cast<int>(number(members - 1) - first);
    tile.template each<members>(
        Pattern::get().corners, [&](int member, const auto& four, auto /*parts*/) {
          const auto vertex = [&](int corner) { return batch.vertex(member, four.places[corner]); };
          indices.deliver(before + four.number + member * Pattern::fours,
                          {vertex(0), vertex(1), vertex(2), vertex(3)}, member <= last);
        });
    tile.sync();
  }

  RILL_KERNEL void refine(bool with_apron) const {
    auto& batch = tile.scratch().batch;
    for (const int member : tile.each(depth > 0 ? members : 0)) {
      const auto read = [&](int c, int level) { return pin(anchor(member, c), level); };
      Descent descent(batch.net(member), read);
      // In thirds of a step, this cell is inside the patch.
      Cell cell = 3 * patch(member).origin + patch(member).sign;
      for (int half = (N << depth) / 2; half >= N; half /= 2)
        cell = descent.towards(cell, 3 * half);
      batch.set_net(member, descent.cells);
    }
    tile.sync();

    constexpr int width = Pack<Real>::width;
    for (const int pack : tile.each(batch.columns / width)) {
      batch.refine(pack * width, with_apron);
    }
    tile.sync();
  }

  /// Stores `value(member, point, part)` for each part of each point that the batch owns.
  template <int Parts, class T, class Value>
  RILL_KERNEL void write(Scatter<T> output, const Value& value) const {
    const Id first_vertex = job.first_vertex;
    tile.template each<members, Parts>(
        Pattern::get().points, [&](int member, const PatchPoint& point, const auto& parts) {
          const Formula own = formula(member, point);
          const std::int64_t place = own(point) - first_vertex;
          RILL_UNROLL
          for (const int part : parts) {
            output.deliver(Parts * place + part, value(member, point, part), own.is_owned != 0);
          }
        });
  }

  /// Coordinate by coordinate, so that a GPU's stores fill whole lines.
  RILL_KERNEL void write_points(const Scatter<Real>& coordinates) const {
    const auto& scratch = tile.scratch();
    if (job.limit) {
      return write<3>(coordinates, [&](int member, PatchPoint point, int axis) {
        return scratch.members[member].origin[axis] +
               scratch.batch.template grid<Real>(member, axis).star(point.cell()).limit();
      });
    }
    write<3>(coordinates, [&](int member, PatchPoint point, int axis) {
      return scratch.members[member].origin[axis] + scratch.batch.at(member, axis, point.place);
    });
  }

  RILL_KERNEL void write_normals(const Scatter<glm::vec3>& normals) const {
    write<1>(normals, [&](int member, PatchPoint point, int /*part*/) {
      return tile.scratch().batch.template grid<Vec3<Real>>(member).star(point.cell()).normal();
    });
  }
};

}  // namespace rill::subdivision
