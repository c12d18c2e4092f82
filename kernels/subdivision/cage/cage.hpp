#pragma once

// The input mesh as kernels see it, and the refinement of its fans.
//
// Loop's rules take a vertex and the tips of its spokes to the next level from those alone, so all
// that depends on valence and sharpness is done here. A grid then needs only the regular masks: at
// a pinned corner it takes the corner and its two flanks from the fan.
//
// A fan's points are offsets from its input vertex, and a grid's from corner 0 of its input face.
// Rounding errors thus scale with the faces, and not with their distance from the origin.

#include <rill/kernels/subdivision/cage/grid.hpp>
#include <rill/kernels/subdivision/cage/topology.hpp>
#include <rill/streams/tile.hpp>

namespace rill::subdivision {

/// The lanes share a fan's spokes. Their partial sums are the same on every back end.
constexpr int fan_lanes = 4;
using FanTile = Tile<fan_lanes, std::array<glm::dvec3, fan_lanes>>;

/// Where one level's points lie in a stream of fan points.
struct FanLevel {
  std::int64_t first_centre, first_tip;
  int stride;

  RILL_KERNEL std::int64_t centre(Id vertex) const {
    return first_centre + std::int64_t{vertex} * stride;
  }
  RILL_KERNEL std::int64_t tip(Id spoke) const { return first_tip + std::int64_t{spoke} * stride; }
};

/// What a corner of an input face needs in order to read its fan.
template <class Point>
struct Anchor {
  Point offset;  ///< of its vertex, from corner 0
  Wedge wedge;
  Id vertex;
};

/// A pinned corner and its flanks, in its face's grid.
template <class Point>
struct Pin {
  Point centre, next_flank, previous_flank;

  template <int N, int Stride>
  RILL_KERNEL void write(Grid<N, Point, Stride> grid, int corner) const {
    grid(corner, 0, 0) = centre;
    grid(corner, 1, -1) = next_flank;
    // With sides of one step, this flank is also the previous corner's, which writes it.
    if constexpr (N > 1) grid(corner, -1, 1) = previous_flank;
  }
};

template <class Point>
RILL_KERNEL Pin<Point> read_pin(const Anchor<Point>& anchor, const Table<Point>& points,
                                FanLevel level) {
  const Wedge wedge = anchor.wedge;
  const Point centre = points[level.centre(anchor.vertex)];
  const auto flank = [&](Id spoke, Id own, Id other) {
    if (spoke != none) return points[level.tip(spoke)];
    return reflection(centre, points[level.tip(own)], points[level.tip(other)]);
  };
  return {anchor.offset + centre,
          anchor.offset + flank(wedge.next_flank, wedge.next, wedge.previous),
          anchor.offset + flank(wedge.previous_flank, wedge.previous, wedge.next)};
}

/// The next level of a face's net. `pin(corner, grid)` writes a corner, if that is pinned.
template <class Point, class PinCorner>
RILL_KERNEL GridCells<2, Point> split_net(GridCells<1, Point> net, const PinCorner& pin) {
  GridCells<2, Point> cells;
  const Grid<2, Point> fine(cells.data());
  refine_grid(Grid<1, Point>(net.data()), fine);
  RILL_UNROLL
  for (int corner = 0; corner < 3; ++corner) pin(corner, fine);
  return cells;
}

template <class Real>
struct Cage {
  using Point = FastVec3<Real>;

  Table<Vec3<Real>> positions;
  Table<Triangle> triangles;
  Table<Id> side_edges;
  Table<Fan> fans;
  Table<Spoke> spokes;
  Table<Wedge> wedges;
  /// A CPU wants all levels of a point in one cache line, and a GPU wants to fill whole lines.
  bool interleaves_levels;

  Cage(const Topology& topology, const View<const Vec3<Real>>& points)
      : positions(points),
        triangles(topology.triangles),
        side_edges(topology.edges.of_side),
        fans(topology.fans),
        spokes(topology.spokes),
        wedges(topology.wedges),
        interleaves_levels(points.context().backend() == Backend::cpu) {
    if (points.size() != topology.fans.size() || points.context() != topology.fans.context()) {
      throw ArgumentError("the positions and the topology differ in their size or context");
    }
  }

  RILL_KERNEL Id edge_count() const { return static_cast<Id>(spokes.size() / 2); }
  RILL_KERNEL Point point(Id vertex) const { return Point(positions[vertex]); }

  /// `vertex` is at that corner, and `origin` at corner 0 of its face.
  RILL_KERNEL Anchor<Point> anchor(Id corner, Id vertex, Id origin) const {
    return {point(vertex) - point(origin), wedges[corner], vertex};
  }

  RILL_KERNEL std::int64_t fan_points_per_level() const { return fans.size() + spokes.size(); }

  /// In a stream that keeps `levels` of them.
  RILL_KERNEL FanLevel fan_level(int level, int levels) const {
    if (interleaves_levels) return {level, level + fans.size() * levels, levels};
    const std::int64_t first = level * fan_points_per_level();
    return {first, first + fans.size(), 1};
  }

  /// In a stream where two levels take turns.
  RILL_KERNEL FanLevel alternate_level(int level) const { return fan_level(level % 2, 2); }

  RILL_KERNEL void start_fan(FanTile tile, Id vertex, const Scatter<Point>& points,
                             FanLevel level) const {
    const Fan fan = fans[vertex];
    if (tile.leads()) points.store(level.centre(vertex), Point(0, 0, 0));
    for (const int turn : tile.each(static_cast<int>(fan.count))) {
      const Id spoke = fan.first + turn;
      points.store(level.tip(spoke), point(spokes[spoke].far_vertex) - point(vertex));
    }
    tile.sync();
  }

  RILL_KERNEL void advance_fan(FanTile tile, Id vertex, const Scatter<Point>& points, FanLevel from,
                               FanLevel to) const {
    const Fan fan = fans[vertex];
    const Point centre = points.load(from.centre(vertex));
    const Point next = next_centre(tile, vertex, points, from);
    const auto tip = [&](Id spoke) { return points.load(from.tip(spoke)); };
    for (const int turn : tile.each(static_cast<int>(fan.count))) {
      const Id number = fan.first + turn;
      const Spoke spoke = spokes[number];
      points.store(to.tip(number),
                   spoke.is_sharp()
                       ? sharp_edge_point(centre, tip(number))
                       : edge_point(centre, tip(number), tip(spoke.left), tip(spoke.right)));
    }
    if (tile.leads()) points.store(to.centre(vertex), next);
    tile.sync();
  }

  RILL_KERNEL Point next_centre(FanTile tile, Id vertex, const Scatter<Point>& points,
                                FanLevel level) const {
    return moved(tile, vertex, fans[vertex].weights.next, points, level);
  }

  RILL_KERNEL Point fan_limit(FanTile tile, Id vertex, const Scatter<Point>& points,
                              FanLevel level) const {
    if (fans[vertex].kind == VertexKind::dart) return dart_limit(vertex, points, level);
    return moved(tile, vertex, fans[vertex].weights.limit, points, level);
  }

 private:
  // The fan's stationary distribution. With b for a neighbour's weight in the next level and r for
  // the root of r + 1/r = 5, spoke i from the sharp one weighs 8b/3 (1 - (r^i + r^(n - i))/(1 +
  // r^n)) times what the centre does. The sharp one weighs 2b and half of what spoke 1 does.
  RILL_KERNEL Point dart_limit(Id vertex, const Scatter<Point>& points, FanLevel level) const {
    constexpr double root = 0.208712152522079997;
    const Fan fan = fans[vertex];
    const Point centre = points.load(level.centre(vertex));
    // The last component counts the weights.
    const auto term = [&](Id spoke) {
      return glm::dvec4(packed(points.load(level.tip(spoke)) - centre), 1);
    };
    Id sharp = fan.first;
    while (!spokes[sharp].is_sharp()) ++sharp;

    glm::dvec4 sum(0);
    glm::dvec4 forwards(0);
    glm::dvec4 backwards(0);
    double power = 1;
    for (Walk walk{sharp, spokes[sharp].left}; walk.at != sharp; walk.step(spokes)) {
      power *= root;
      sum += term(walk.at);
      forwards += power * term(walk.at);
      backwards = root * (backwards + term(walk.at));
    }
    const double share = 1 / (1 + power * root);
    const double beside = 8.0 / 3 * (1 - share * (root + power));
    const glm::dvec4 pull = fan.weights.next * (8.0 / 3 * (sum - share * (forwards + backwards)) +
                                                (2 + beside / 2) * term(sharp));
    return centre + Point(Vec3<Real>(glm::dvec3(pull) / (1 + pull.w)));
  }

  // The sums are in double precision, since a valence may be in the millions.
  RILL_KERNEL Point moved(FanTile tile, Id vertex, double weight, const Scatter<Point>& points,
                          FanLevel level) const {
    const Fan fan = fans[vertex];
    const Point centre = points.load(level.centre(vertex));
    auto& pulls = tile.scratch();
    RILL_UNROLL
    for (const int lane : tile.each(fan_lanes)) {
      glm::dvec3 pull(0);
      for (Id turn = lane; turn < fan.count; turn += fan_lanes) {
        const Id spoke = fan.first + turn;
        if (fan.kind == VertexKind::crease && !spokes[spoke].is_sharp()) continue;
        pull += glm::dvec3(packed(points.load(level.tip(spoke)) - centre));
      }
      pulls[lane] = pull;
    }
    tile.sync();
    return centre + Point(Vec3<Real>(weight * ((pulls[0] + pulls[1]) + (pulls[2] + pulls[3]))));
  }
};

}  // namespace rill::subdivision
