#include <rill/kernels/subdivision/check.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

enum class Defect : std::uint8_t { boundary, nonmanifold, inconsistent };

RILL_KERNEL void count_at_ends(const Edge& edge, Table<Triangle> triangles, Defect defect,
                               Scatter<Id> degrees) {
  if (defect == Defect::boundary && !edge.is_boundary()) return;
  if (defect == Defect::nonmanifold && !edge.is_nonmanifold()) return;
  if (defect == Defect::inconsistent && !edge.is_inconsistent(triangles)) return;
  degrees.atomic_add(edge.low, 1);
  degrees.atomic_add(edge.high, 1);
}

// An old vertex keeps its number of such edges. A new one lies along one of them, or on none.
RILL_KERNEL std::int64_t is_changed(Index vertex, Id degree, Table<Id> coarse_degrees) {
  if (vertex.x < coarse_degrees.size()) return degree == coarse_degrees[vertex.x] ? 0 : 1;
  return degree == 0 || degree == 2 ? 0 : 1;
}

struct Surveyed {
  const Stream<Triangle>& triangles;
  std::int64_t vertices;
  Edges edges = find_edges(triangles, vertices);

  std::int64_t euler_number() const { return vertices - edges.list.size() + triangles.size(); }

  Stream<Id> degrees(Defect defect) const {
    Stream<Id> counts(vertices);
    fill(counts, 0);
    run<count_at_ends>(edges.list, triangles, defect, counts);
    return counts;
  }
};

}  // namespace

void check_topology(const Stream<Triangle>& coarse, std::int64_t coarse_vertices,
                    const Stream<Triangle>& refined, std::int64_t refined_vertices) {
  const Surveyed before{coarse, coarse_vertices};
  const Surveyed after{refined, refined_vertices};
  std::string faults;
  if (after.euler_number() != before.euler_number()) {
    faults = "; the Euler number is " + std::to_string(after.euler_number()) + ", not " +
             std::to_string(before.euler_number());
  }
  for (const auto& [defect, name] : {std::pair{Defect::boundary, "boundary"},
                                     std::pair{Defect::nonmanifold, "non-manifold"},
                                     std::pair{Defect::inconsistent, "inconsistently wound"}}) {
    const std::int64_t changed = transform_reduce<is_changed>(
        Sum{}, std::int64_t{0}, after.degrees(defect), before.degrees(defect));
    if (changed > 0) {
      faults += std::string("; ") + name + " edges differ at " +
                count_text(static_cast<double>(changed)) + " vertices";
    }
  }
  if (!faults.empty()) throw Error("the result fails its check: " + faults.substr(2));
}

}  // namespace rill::subdivision
