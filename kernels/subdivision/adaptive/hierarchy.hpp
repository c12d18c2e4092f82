#pragma once

// The record of an adaptive refinement.
//
// The faces that were judged are the candidates: first the input faces, then four quarters for each
// node. A node is a candidate whose quarters had to be judged in turn.
//
// Every edge at every level has a slot, which holds its midpoint once any face round it splits. All
// faces round an edge derive the same slot, and the slots of its halves from that midpoint. So they
// agree on every vertex between them, whatever their number or winding.

#include <rill/kernels/subdivision/cage/grid.hpp>
#include <rill/kernels/subdivision/cage/topology.hpp>
#include <rill/streams/scatter.hpp>

namespace rill::subdivision {

/// How many more levels a candidate seems to need.
using Verdict = std::uint8_t;
constexpr Verdict leaf_verdict = 0;
constexpr Verdict quad_verdict = 1;       ///< it splits, and its quarters are known to pass
constexpr Verdict stopped_verdict = 255;  ///< a leaf that fails, at the maximum level

RILL_KERNEL bool splits(Verdict verdict) {
  return verdict != leaf_verdict && verdict != stopped_verdict;
}

/// Marks the slot of a half of an edge, as opposed to an input edge or one inside a node.
constexpr Id half_bit = 1U << 31;
constexpr Id most_adaptive_vertices = half_bit / 2 - 1;

/// The slot of the half at `end` of an edge.
RILL_KERNEL Id half_slot(Id midpoint, Id end, Id other_end) {
  return half_bit | 2 * midpoint | (end < other_end ? 0 : 1);
}

/// In a slot, with the number of the lowest candidate of its level that wants its midpoint.
constexpr Id claim_bit = 1U << 31;

/// The two streams of slots, as one.
struct Slots {
  Table<Id> inner, halves;

  RILL_KERNEL Id operator[](Id slot) const {
    const Id* stream = slot >= half_bit ? &halves[0] : &inner[0];
    // Without a branch, so that several loads are under way at once.
    const Id held = stream[slot == none ? 0 : slot & ~half_bit];
    return slot == none ? none : held;
  }
  RILL_KERNEL glm::uvec3 operator[](glm::uvec3 slots) const {
    return {(*this)[slots.x], (*this)[slots.y], (*this)[slots.z]};
  }
};

/// The same, to be written.
struct OpenSlots {
  Scatter<Id> inner, halves;

  RILL_KERNEL Scatter<Id> stream(Id slot) const { return slot >= half_bit ? halves : inner; }

  RILL_KERNEL void claim(glm::uvec3 slots, Id candidate) const {
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      stream(slots[c]).atomic_min(slots[c] & ~half_bit, claim_bit | candidate);
    }
  }

  RILL_KERNEL void set(Id slot, Id midpoint) const {
    stream(slot).store(slot & ~half_bit, midpoint);
  }
};

/// A triangle of the output or one of its ancestors. A side that can never split has no slot.
struct Piece {
  Triangle corners;
  glm::uvec3 slots;

  /// `inner` has the slots of the edges that cut off the three corners.
  RILL_KERNEL Piece quarter(int number, glm::uvec3 middles, glm::uvec3 inner) const {
    Piece part{};
    RILL_UNROLL
    for (int c = 0; c < 3; ++c) {
      const int next = next_corner(c);
      const int previous = previous_corner(c);
      if (number == c) {
        part.corners[c] = corners[c];
        part.slots[c] = half_slot(middles[c], corners[c], corners[next]);
      } else if (number == next) {
        part.corners[c] = middles[c];
        part.slots[c] = half_slot(middles[c], corners[next], corners[c]);
      } else {
        part.corners[c] = number == middle_quarter ? middles[next] : middles[previous];
        part.slots[c] = inner[previous];
      }
    }
    return part;
  }
};

struct alignas(16) Face {
  Piece piece;
  glm::uvec3 midpoints;  ///< of a node, once they are written
  Id input;              ///< the input face that it lies in
  Id origin;             ///< that face's first vertex
  std::uint8_t pinned;   ///< a bit for each corner that is an irregular input vertex
  std::uint8_t sharp;    ///< a bit for each side that lies on a sharp edge
  std::uint16_t level;

  RILL_KERNEL bool is_pinned(int corner) const { return (pinned >> corner & 1) != 0; }
};

/// The candidates, as kernels see them.
struct Candidates {
  Table<Face> roots;
  Table<Face> nodes;
  Id input_edges;

  RILL_KERNEL bool is_root(std::int64_t candidate) const { return candidate < roots.size(); }
  RILL_KERNEL std::int64_t parent(std::int64_t candidate) const {
    return (candidate - roots.size()) >> 2;
  }
  RILL_KERNEL int quarter(std::int64_t candidate) const {
    return static_cast<int>((candidate - roots.size()) & 3);
  }

  RILL_KERNEL Face face(std::int64_t candidate) const {
    if (is_root(candidate)) return roots[candidate];
    const Face& node = nodes[parent(candidate)];
    const int number = quarter(candidate);
    const Id inner = input_edges + 3 * static_cast<Id>(parent(candidate));
    const unsigned outer = number == middle_quarter ? 0 : ~(1U << next_corner(number));
    return {node.piece.quarter(number, node.midpoints, inner + glm::uvec3(0, 1, 2)),
            glm::uvec3(none),
            node.input,
            node.origin,
            static_cast<std::uint8_t>(node.pinned & 1U << number),
            static_cast<std::uint8_t>(node.sharp & outer),
            static_cast<std::uint16_t>(node.level + 1)};
  }
};

struct Hierarchy {
  Stream<Face> roots, nodes;
  Stream<Verdict> verdicts;  ///< one for each candidate
  Stream<Id> inner_slots;    ///< one for each input edge, then three for each node
  Stream<Id> half_slots;     ///< two for each vertex
  Id input_edges = 0;

  Candidates candidates() const { return {roots, nodes, input_edges}; }
  Slots slots() const { return {inner_slots, half_slots}; }
};

}  // namespace rill::subdivision
