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

/// Takes the second half at the last fork where the first was taken. Zero if there is none.
RILL_KERNEL std::uint64_t next_path(std::uint64_t path, std::uint64_t fork) {
  return fork == 0 ? 0 : (path & (fork - 1)) | fork;
}

// Cuts off whole halves and goes on in the cracked one. Where both are cracked, bit n of the path
// picks the half at the nth such fork, and the other is reached by walking down afresh, which
// spares a GPU thread a stack. At most two sides have midpoints, so the depth stays within twice
// the levels.
template <class Real, class Emit>
RILL_KERNEL void bisect(const Piece& leaf, const Slots& slots, const Table<Vec3<Real>>& positions,
                        const Emit& emit) {
  static_assert(2 * Adaptive::deepest_level < 64);
  std::uint64_t path = 0;
  do {
    Piece piece = leaf;
    glm::uvec3 middles = slots[leaf.slots];
    std::uint64_t last_first_half = 0;
    for (std::uint64_t bit = 1; count_split(middles) > 0;) {
      const int side = side_to_cut(piece, middles, positions);
      const Piece first = half_of(piece, middles, side, false);
      const Piece second = half_of(piece, middles, side, true);
      const glm::uvec3 in_first = slots[first.slots];
      const glm::uvec3 in_second = slots[second.slots];
      const bool is_first_whole = count_split(in_first) == 0;
      const bool is_second_whole = count_split(in_second) == 0;
      const bool is_new = path < bit;
      if (is_new && is_first_whole) emit(first.corners, true);
      if (is_new && is_second_whole) emit(second.corners, true);

      bool takes_second = is_first_whole;
      if (!is_first_whole && !is_second_whole) {
        takes_second = (path & bit) != 0;
        if (!takes_second) last_first_half = bit;
        bit *= 2;
      }
      piece = takes_second ? second : first;
      middles = takes_second ? in_second : in_first;
    }
    path = next_path(path, last_first_half);
  } while (path != 0);
}

RILL_KERNEL bool makes_triangles(Verdict verdict) {
  return !splits(verdict) || verdict == quad_verdict;
}

template <class Real, class Emit>
RILL_KERNEL void cut_up(const Piece& whole, Verdict verdict, Cracks cracks,
                        const Table<Vec3<Real>>& positions, const Slots& slots, const Emit& emit) {
  const glm::uvec3 middles = slots[whole.slots];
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
    if (cracks != Cracks::leave_open && count_split(slots[piece.slots]) > 0) {
      cracked |= 1U << number;
    } else if (cracks != Cracks::only_repairs || is_repair) {
      emit(piece.corners, is_repair);
    }
  }
  // So that a warp's lanes bisect together, whichever of their parts are cracked.
  for (; cracked != 0; cracked &= cracked - 1) {
    const unsigned lowest = cracked & (0 - cracked);
    const int number_of_bit = lowest == 8 ? 3 : static_cast<int>(lowest / 2);
    bisect(part(number_of_bit), slots, positions, emit);
  }
}

template <class Real>
RILL_KERNEL void emit_triangles(Index candidate, Verdict verdict, const Candidates& candidates,
                                Cracks cracks, Table<Vec3<Real>> positions, const Slots& slots,
                                Push<Triangle> triangles) {
  if (!makes_triangles(verdict)) return;
  cut_up(candidates.face(candidate.x).piece, verdict, cracks, positions, slots,
         [&](Triangle triangle, bool /*is_repair*/) { triangles.push(triangle); });
}

template <class Real>
RILL_KERNEL void emit_with_lineage(Index candidate, Verdict verdict, const Candidates& candidates,
                                   Cracks cracks, Table<Vec3<Real>> positions, const Slots& slots,
                                   Push<Triangle> triangles, Push<Id> faces, Push<Mark> marks) {
  if (!makes_triangles(verdict)) return;
  const Face face = candidates.face(candidate.x);
  cut_up(face.piece, verdict, cracks, positions, slots, [&](Triangle triangle, bool is_repair) {
    triangles.push(triangle);
    faces.push(face.input);
    marks.push(
        {static_cast<std::uint8_t>(face.level + (verdict == quad_verdict ? 1 : 0)), is_repair});
  });
}

}  // namespace

template <class Real>
Stream<Triangle> triangulate_leaves(const Hierarchy& hierarchy, const Stream<Vec3<Real>>& positions,
                                    Cracks cracks, Lineage* lineage) {
  Stream<Triangle> triangles;
  if (lineage == nullptr) {
    run<emit_triangles<Real>>(hierarchy.verdicts, hierarchy.candidates(), cracks, positions,
                              hierarchy.slots(), triangles);
  } else {
    run<emit_with_lineage<Real>>(hierarchy.verdicts, hierarchy.candidates(), cracks, positions,
                                 hierarchy.slots(), triangles, lineage->faces, lineage->marks);
  }
  return triangles;
}

template Stream<Triangle> triangulate_leaves(const Hierarchy&, const Stream<glm::vec3>&, Cracks,
                                             Lineage*);
template Stream<Triangle> triangulate_leaves(const Hierarchy&, const Stream<glm::dvec3>&, Cracks,
                                             Lineage*);

}  // namespace rill::subdivision
