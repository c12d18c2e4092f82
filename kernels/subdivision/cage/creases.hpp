#pragma once

#include <rill/kernels/subdivision/cage/geometry.hpp>
#include <rill/kernels/subdivision/cage/topology.hpp>

namespace rill::subdivision {

// Each of these takes a flag for each edge, and sets some.

/// Those whose faces' normals differ by more than the angle. A face with no area has no normal.
void flag_bent_edges(const Topology& topology, const View<const glm::dvec3>& positions,
                     double degrees, Stream<bool>& is_crease);

/// Those between pairs of input vertices. `input_vertices` has the one at each corner. Throws
/// ArgumentError for a pair that is no edge.
void flag_listed_edges(const Topology& topology, const std::vector<glm::uvec2>& pairs,
                       const Stream<Id>& input_vertices, std::int64_t input_vertex_count,
                       Stream<bool>& is_crease);

Stream<bool> no_creases(const Topology& topology);

/// The flags of the edges that are sharp in another topology of the same faces.
Stream<bool> creases_from(const Topology& other, const Topology& topology);

}  // namespace rill::subdivision
