#pragma once

#include <rill/kernels/subdivision/cage/edges.hpp>

namespace rill::subdivision {

/// Throws SizeError if that many triangles could not be checked. `pending_bytes` are yet to be
/// allocated for the triangles themselves.
void require_room_to_check(double triangles, double pending_bytes);

/// Throws Error, saying what differs, unless the refined triangles have the topology of the coarse
/// ones: the same Euler number, and boundaries, non-manifold edges and changes of winding that run
/// between the same vertices. The coarse mesh's vertices must come first in the refined one.
void check_topology(const Stream<Triangle>& coarse, std::int64_t coarse_vertices,
                    const Stream<Triangle>& refined, std::int64_t refined_vertices);

}  // namespace rill::subdivision
