#pragma once

#include <rill/kernels/subdivision/adaptive/hierarchy.hpp>
#include <rill/kernels/subdivision/attributes/seams.hpp>
#include <rill/kernels/subdivision/cage/geometry.hpp>
#include <rill/kernels/subdivision/stream_mesh.hpp>

namespace rill::subdivision {

/// A site for each vertex, in the first of the faces that it touches.
Stream<Site> locate_vertices(const Hierarchy& hierarchy, const Topology& topology,
                             std::int64_t vertex_count);

/// Gives the triangles beyond each seam vertices of their own, whose sites are appended. `faces`
/// has each triangle's. Returns the vertices that the new ones are copies of.
Stream<Id> split_at_seams(const Topology& topology, const Seams& seams, const Stream<Id>& faces,
                          Stream<Triangle>& triangles, Stream<Site>& sites);

/// The values at sites of what is linear between the corners of each face.
StreamValues interpolated(const Points& at_corners, const Stream<Site>& sites);

/// For each site, the corner that it lies at, or `none`.
Stream<Id> corners_at(const Stream<Site>& sites);

Stream<Texcoords> texcoords_at(const Topology& topology, const Stream<Texcoords>& of_faces,
                               const Stream<Id>& faces, const Stream<Triangle>& triangles,
                               const Stream<Site>& sites);

}  // namespace rill::subdivision
