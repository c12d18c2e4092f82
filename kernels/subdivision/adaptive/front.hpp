#pragma once

#include <rill/kernels/subdivision/adaptive/hierarchy.hpp>
#include <rill/kernels/subdivision/cage/cage.hpp>

namespace rill::subdivision {

/// One level's candidates, and what their geometry comes from.
template <class Real>
struct Front {
  using Point = FastVec3<Real>;
  using Net = GridCells<1, Point>;
  using Halves = GridCells<2, Point>;

  Cage<Real> cage;
  Candidates candidates;
  Table<Halves> grids;  ///< of the nodes of the level before
  Table<Point> fan_points;
  std::int64_t first;  ///< candidate
  int level;

  /// Call it before looking at the face, so that a GPU waits for both at once.
  RILL_KERNEL Net net(std::int64_t at) const {
    Net cells;
    const Grid<1, Point> grid(cells.data());
    if (level == 0) {
      RILL_UNROLL
      for (int corner = 0; corner < 3; ++corner) read_corner(candidates.roots[at], corner, grid);
    } else {
      take_quarter(grids[at >> 2], static_cast<int>(at & 3), cells);
    }
    return cells;
  }

  RILL_KERNEL Halves split(const Net& net, const Face& face) const {
    return split_net<Point>(net, [&](int corner, Grid<2, Point> fine) {
      if (!face.is_pinned(corner)) return;
      read_pin(anchor(face, corner), fan_points, cage.alternate_level(level + 1))
          .write(fine, corner);
    });
  }

 private:
  RILL_KERNEL Anchor<Point> anchor(const Face& face, int corner) const {
    return cage.anchor(3 * face.input + corner, face.piece.corners[corner], face.origin);
  }

  RILL_KERNEL void read_corner(const Face& face, int corner, Grid<1, Point> grid) const {
    const Anchor<Point> own = anchor(face, corner);
    read_pin(own, fan_points, cage.alternate_level(0)).write(grid, corner);
    // Nothing depends on the points behind a pinned corner.
    const auto behind = [&](Id flank, Id from) {
      if (face.is_pinned(corner)) return own.offset;
      return own.offset + fan_points[cage.alternate_level(0).tip(cage.spokes[flank].beyond(from))];
    };
    grid(corner, 0, -1) = behind(own.wedge.next_flank, own.wedge.next);
    grid(corner, -1, 0) = behind(own.wedge.previous_flank, own.wedge.previous);
  }
};

}  // namespace rill::subdivision
