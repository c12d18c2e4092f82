#include <rill/kernels/subdivision/check.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

enum class Defect : std::uint8_t { boundary, nonmanifold, inconsistent };

RILL_KERNEL void collect_defect(const Edge& edge, Table<Triangle> triangles, Defect defect,
                                Push<glm::uvec2> links, Scatter<Id> degrees) {
  if (defect == Defect::boundary && !edge.is_boundary()) return;
  if (defect == Defect::nonmanifold && !edge.is_nonmanifold()) return;
  if (defect == Defect::inconsistent && !edge.is_inconsistent(triangles)) return;
  links.push({edge.low, edge.high});
  degrees.atomic_add(edge.low, 1);
  degrees.atomic_add(edge.high, 1);
}

/// The graph that the edges with one defect form.
struct Graph {
  Stream<Id> degrees;
  Stream<Id> components;
};

// An old vertex keeps its place in the graph. A new one is off it, or on the way between old ones.
RILL_KERNEL std::int64_t is_changed(Index vertex, Id degree, Id component, Table<Id> old_degrees,
                                    Table<Id> old_components) {
  const bool is_kept =
      vertex.x < old_degrees.size()
          ? degree == old_degrees[vertex.x] && component == old_components[vertex.x]
          : degree == 0 || (degree == 2 && component < old_degrees.size());
  return is_kept ? 0 : 1;
}

struct Surveyed {
  Surveyed(const Stream<Triangle>& faces, std::int64_t vertex_count)
      : triangles(faces), vertices(vertex_count), edges(find_edges(faces, vertex_count)) {}

  std::int64_t euler_number() const { return vertices - edges.list.size() + triangles.size(); }

  Graph graph(Defect defect) const {
    Stream<Id> degrees(vertices);
    fill(degrees, 0);
    Stream<glm::uvec2> links;
    run<collect_defect>(edges.list, triangles, defect, links, degrees);
    return {std::move(degrees), connected_components(vertices, links)};
  }

  View<const Triangle> triangles;
  std::int64_t vertices;
  Edges edges;
};

}  // namespace

void require_room_to_check(double triangles, double pending_bytes) {
  if (triangles > most_triangles_with_edges) {
    throw SizeError("the result has " + count_text(triangles) + " triangles, but at most " +
                    count_text(most_triangles_with_edges) + " can be checked");
  }
  // Three sides with three numbers each, and one and a half edges.
  constexpr double bytes = 9 * sizeof(Id) + 1.5 * sizeof(Edge);
  require_room({triangles, 0, 0, pending_bytes + triangles * bytes, true});
}

void check_topology(const Stream<Triangle>& coarse, std::int64_t coarse_vertices,
                    const Stream<Triangle>& refined, std::int64_t refined_vertices) {
  const Surveyed before{coarse, coarse_vertices};
  const Surveyed after{refined, refined_vertices};
  std::string faults;
  if (after.euler_number() != before.euler_number()) {
    faults = "; the Euler number is " + std::to_string(after.euler_number()) + ", not " +
             std::to_string(before.euler_number());
  }
  for (const auto& [defect, name] :
       {std::pair{Defect::boundary, "boundary"}, std::pair{Defect::nonmanifold, "non-manifold"},
        std::pair{Defect::inconsistent, "inconsistently wound"}}) {
    const Graph old = before.graph(defect);
    const Graph now = after.graph(defect);
    const std::int64_t changed = transform_reduce<is_changed>(
        Sum{}, std::int64_t{0}, now.degrees, now.components, old.degrees, old.components);
    if (changed > 0) {
      faults += std::string("; ") + name + " edges differ at " +
                count_text(static_cast<double>(changed)) + " vertices";
    }
  }
  if (!faults.empty()) throw Error("the result fails its check: " + faults.substr(2));
}

}  // namespace rill::subdivision
