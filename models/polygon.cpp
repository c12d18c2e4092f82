#include <rill/models/polygon.hpp>

#include <algorithm>
#include <array>
#include <queue>
#include <vector>

namespace rill {
namespace {

using Point = glm::dvec2;
using Corner = std::size_t;  // a place in the polygon

// Positive when a, b, c run anticlockwise.
double turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

struct Box {
  Point low;
  Point high;
};

// Whether an anticlockwise triangle, edges included, meets a box.
bool meets(const std::array<Point, 3>& triangle, const Box& box) {
  const auto [a, b, c] = triangle;
  const auto reaches_inside = [&](Point from, Point to) {
    const Point innermost(to.y > from.y ? box.low.x : box.high.x,
                          to.x > from.x ? box.high.y : box.low.y);
    return turn(from, to, innermost) >= 0;
  };
  return all(lessThanEqual(box.low, max(a, max(b, c)))) &&
         all(lessThanEqual(min(a, min(b, c)), box.high)) && reaches_inside(a, b) &&
         reaches_inside(b, c) && reaches_inside(c, a);
}

// A k-d tree in an array: the middle of each range is its root and holds its bounding box.
class PointTree {
 public:
  void add(Point point) { nodes_.push_back({point, {}}); }

  void build() {
    for (Ranges ranges{nodes_}; !ranges.empty();) {
      const std::span<Node> range = pop(ranges);
      if (range.empty()) continue;
      Box box{range.front().point, range.front().point};
      for (const Node& node : range) box = {min(box.low, node.point), max(box.high, node.point)};
      const int axis = box.high.x - box.low.x > box.high.y - box.low.y ? 0 : 1;
      Node* middle = &range[range.size() / 2];
      std::nth_element(range.data(), middle, range.data() + range.size(),
                       [&](const Node& a, const Node& b) { return a.point[axis] < b.point[axis]; });
      middle->box = box;
      push_halves(ranges, range);
    }
  }

  // Points at the triangle's own corners do not count: an outline with a hole passes there twice.
  bool has_point_in(const std::array<Point, 3>& triangle) {
    for (pending_.assign(1, nodes_); !pending_.empty(); ++steps_) {
      const std::span<Node> range = pop(pending_);
      if (range.empty()) continue;
      const auto& [point, box] = range[range.size() / 2];
      if (!meets(triangle, box)) continue;
      if (meets(triangle, {point, point}) && !std::ranges::contains(triangle, point)) return true;
      push_halves(pending_, range);
    }
    return false;
  }

  std::size_t steps() const { return steps_; }

 private:
  struct Node {
    Point point;
    Box box;
  };
  using Ranges = std::vector<std::span<Node>>;

  static std::span<Node> pop(Ranges& ranges) {
    const std::span<Node> range = ranges.back();
    ranges.pop_back();
    return range;
  }

  static void push_halves(Ranges& ranges, std::span<Node> range) {
    ranges.push_back(range.first(range.size() / 2));
    ranges.push_back(range.subspan(range.size() / 2 + 1));
  }

  std::vector<Node> nodes_;
  Ranges pending_;
  std::size_t steps_ = 0;
};

// Cuts off convex corners whose triangle is empty (Meisters, "Polygons have ears", 1975). A cut
// changes that for its two neighbours only, so there are at most 3n tests.
class EarClipper {
 public:
  // The outline runs anticlockwise.
  explicit EarClipper(std::vector<Point> outline)
      : outline_(std::move(outline)), before_(outline_.size()), after_(outline_.size()) {
    const std::size_t size = outline_.size();
    for (Corner corner = 0; corner < size; ++corner) {
      before_[corner] = (corner + size - 1) % size;
      after_[corner] = (corner + 1) % size;
      // A triangle that holds any corner holds one that is not convex.
      if (!offer(corner)) obstacles_.add(outline_[corner]);
    }
    obstacles_.build();
  }

  bool clip(std::span<Triangle> triangles) {
    // Many times what real outlines need, and it keeps the time linear for all others.
    const std::size_t step_limit = 2000 * outline_.size();
    std::size_t count = 0;
    Corner kept = 0;
    while (count + 1 < triangles.size() && !ears_.empty() && obstacles_.steps() < step_limit) {
      const auto [length, a, b, c] = ears_.top();
      ears_.pop();
      const bool is_stale = before_[b] != a || after_[b] != c || after_[a] != b;
      if (is_stale) continue;
      if (!is_doubled(b) && obstacles_.has_point_in({outline_[a], outline_[b], outline_[c]}))
        continue;
      triangles[count++] = {a, b, c};
      after_[a] = c;
      before_[c] = a;
      offer(a);
      offer(c);
      kept = a;
    }

    const bool finished = count + 1 == triangles.size();
    for (Corner corner = after_[kept]; count < triangles.size(); corner = after_[corner])
      triangles[count++] = {kept, corner, after_[corner]};
    return finished;
  }

 private:
  // The length of the cut, then the three corners.
  using Ear = std::tuple<double, Corner, Corner, Corner>;

  // A corner at the same point as the next hides which way the outline turns, so it is cut first.
  bool is_doubled(Corner corner) const { return outline_[corner] == outline_[after_[corner]]; }

  // Queues the corner if it is convex or doubled, and says whether it is convex.
  bool offer(Corner b) {
    const Corner a = before_[b];
    const Corner c = after_[b];
    const bool is_convex = turn(outline_[a], outline_[b], outline_[c]) > 0;
    if (is_convex) ears_.emplace(distance(outline_[a], outline_[c]), a, b, c);
    if (is_doubled(b)) ears_.emplace(0, a, b, c);
    return is_convex;
  }

  std::vector<Point> outline_;
  std::vector<Corner> before_;
  std::vector<Corner> after_;
  PointTree obstacles_;
  std::priority_queue<Ear, std::vector<Ear>, std::greater<>> ears_;
};

// Drops the normal's largest axis, which rounds nothing, so that straight runs stay straight.
std::vector<Point> flatten(std::span<const glm::dvec3> points, glm::dvec3 normal) {
  const glm::dvec3 size = abs(normal);
  int axis = size.x > size.y ? 0 : 1;
  if (size.z > size[axis]) axis = 2;
  int u = (axis + 1) % 3;
  int v = (axis + 2) % 3;
  if (normal[axis] < 0) std::swap(u, v);

  std::vector<Point> outline;
  outline.reserve(points.size());
  for (const glm::dvec3& point : points) outline.emplace_back(point[u], point[v]);
  return outline;
}

}  // namespace

bool triangulate(std::span<const glm::dvec3> points, std::span<Triangle> triangles) {
  const auto fan_normal = [&](std::size_t at) {
    return cross(points[at + 1] - points[0], points[at + 2] - points[0]);
  };
  glm::dvec3 normal(0);
  for (std::size_t at = 0; at < triangles.size(); ++at) normal += fan_normal(at);

  for (std::size_t at = 0; at < triangles.size(); ++at) {
    const bool folds = dot(fan_normal(at), normal) < 0;
    if (folds) return EarClipper(flatten(points, normal)).clip(triangles);
    triangles[at] = {0, at + 1, at + 2};
  }
  return true;
}

}  // namespace rill
