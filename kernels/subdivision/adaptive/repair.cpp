// A leaf with a midpoint on a side is bisected from there to the opposite corner, and so on in the
// halves. Every cut halves a proper triangle, so no filler of zero area arises.

#include <rill/kernels/subdivision/adaptive/repair.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL int count_split(glm::uvec3 middles) {
  return (middles.x != none ? 1 : 0) + (middles.y != none ? 1 : 0) + (middles.z != none ? 1 : 0);
}

// The longest of the sides that have a midpoint, which gives the best angles.
template <class Real>
RILL_KERNEL int side_to_cut(const Piece& piece, glm::uvec3 middles,
                            const Table<Vec3<Real>>& positions) {
  const bool has_choice = count_split(middles) > 1;
  int longest = 0;
  double most = -1;
  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    if (middles[c] == none) continue;
    if (!has_choice) return c;
    const glm::dvec3 side(positions[piece.corners[next_corner(c)]] - positions[piece.corners[c]]);
    if (const double squared = dot(side, side); squared > most) {
      most = squared;
      longest = c;
    }
  }
  return longest;
}

RILL_KERNEL Piece half_of(const Piece& piece, glm::uvec3 middles, int side, bool is_second) {
  Piece half = piece;
  RILL_UNROLL
  for (int c = 0; c < 3; ++c) {
    if (c != side) continue;
    const int next = next_corner(c);
    if (is_second) {
      half.corners[c] = middles[c];
      half.slots[c] = half_slot(middles[c], piece.corners[next], piece.corners[c]);
      half.slots[previous_corner(c)] = none;
    } else {
      half.corners[next] = middles[c];
      half.slots[c] = half_slot(middles[c], piece.corners[c], piece.corners[next]);
      half.slots[next] = none;
    }
  }
  return half;
}

// Walks down afresh to each triangle, which spares a GPU thread a stack. Bit d of the path picks
// the half at depth d. At most two sides have midpoints, so the depth stays within twice the
// levels.
template <class Real, class Emit>
RILL_KERNEL void bisect(const Piece& leaf, const Slots& slots, const Table<Vec3<Real>>& positions,
                        const Emit& emit) {
  static_assert(2 * Adaptive::deepest_level < 64);
  std::uint64_t path = 0;
  do {
    Piece piece = leaf;
    std::uint64_t last_first_half = 0;
    for (std::uint64_t bit = 1;; bit *= 2) {
      const glm::uvec3 middles = piece.midpoints(slots);
      if (count_split(middles) == 0) break;
      const bool is_second = (path & bit) != 0;
      if (!is_second) last_first_half = bit;
      piece = half_of(piece, middles, side_to_cut(piece, middles, positions), is_second);
    }
    emit(piece.corners, true);
    path = last_first_half == 0 ? 0 : (path & (last_first_half - 1)) | last_first_half;
  } while (path != 0);
}

RILL_KERNEL bool makes_triangles(Verdict verdict) {
  return !splits(verdict) || verdict == quad_verdict;
}

template <class Real, class Emit>
RILL_KERNEL void cut_up(const Piece& whole, Verdict verdict, Cracks cracks,
                        const Table<Vec3<Real>>& positions, const Slots& slots, const Emit& emit) {
  const glm::uvec3 middles = whole.midpoints(slots);
  const bool is_quartered =
      verdict == quad_verdict || (count_split(middles) == 3 && cracks != Cracks::leave_open);
  const bool is_repair = is_quartered && verdict != quad_verdict;

  const auto part = [&](int number) {
    return is_quartered ? whole.quarter(number, middles, glm::uvec3(none)) : whole;
  };

  // The rare parts that need bisecting are put off, which leaves the common case straight code.
  unsigned cracked = 0;
  RILL_UNROLL
  for (int number = 0; number < 4; ++number) {
    if (number > 0 && !is_quartered) break;
    const Piece piece = part(number);
    if (cracks != Cracks::leave_open && count_split(piece.midpoints(slots)) > 0) {
      cracked |= 1U << number;
    } else if (cracks != Cracks::only_repairs || is_repair) {
      emit(piece.corners, is_repair);
    }
  }
  for (int number = 0; cracked != 0; ++number, cracked >>= 1) {
    if (cracked % 2 == 1) bisect(part(number), slots, positions, emit);
  }
}

template <class Real>
RILL_KERNEL void emit_triangles(Index candidate, Verdict verdict, const Candidates& candidates,
                                Cracks cracks, Table<Vec3<Real>> positions, Scatter<Id> inner_slots,
                                Scatter<Id> half_slots, Push<Triangle> triangles) {
  if (!makes_triangles(verdict)) return;
  cut_up(candidates.face(candidate.x).piece, verdict, cracks, positions, {inner_slots, half_slots},
         [&](Triangle triangle, bool /*is_repair*/) { triangles.push(triangle); });
}

template <class Real>
RILL_KERNEL void emit_with_lineage(Index candidate, Verdict verdict, const Candidates& candidates,
                                   Cracks cracks, Table<Vec3<Real>> positions,
                                   Scatter<Id> inner_slots, Scatter<Id> half_slots,
                                   Push<Triangle> triangles, Push<Id> faces, Push<Mark> marks) {
  if (!makes_triangles(verdict)) return;
  const Face face = candidates.face(candidate.x);
  cut_up(face.piece, verdict, cracks, positions, {inner_slots, half_slots},
         [&](Triangle triangle, bool is_repair) {
           triangles.push(triangle);
           faces.push(face.input);
           marks.push({static_cast<std::uint8_t>(face.level + (verdict == quad_verdict ? 1 : 0)),
                       is_repair});
         });
}

}  // namespace

template <class Real>
Stream<Triangle> triangulate_leaves(Hierarchy& hierarchy, const Stream<Vec3<Real>>& positions,
                                    Cracks cracks, Lineage* lineage) {
  Stream<Triangle> triangles;
  if (lineage == nullptr) {
    run<emit_triangles<Real>>(hierarchy.verdicts, hierarchy.candidates(), cracks, positions,
                              hierarchy.inner_slots, hierarchy.half_slots, triangles);
  } else {
    run<emit_with_lineage<Real>>(hierarchy.verdicts, hierarchy.candidates(), cracks, positions,
                                 hierarchy.inner_slots, hierarchy.half_slots, triangles,
                                 lineage->faces, lineage->marks);
  }
  return triangles;
}

template Stream<Triangle> triangulate_leaves(Hierarchy&, const Stream<glm::vec3>&, Cracks,
                                             Lineage*);
template Stream<Triangle> triangulate_leaves(Hierarchy&, const Stream<glm::dvec3>&, Cracks,
                                             Lineage*);

}  // namespace rill::subdivision
