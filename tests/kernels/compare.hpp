#pragma once

// Plain ways to hold one mesh against another, which share no code with the product.

#include <rill/models/mesh.hpp>

namespace rill::test {

double diagonal(const Mesh& mesh);
double longest_edge(const Mesh& mesh);
std::int64_t euler_number(const Mesh& mesh);

/// How many triangles of either have no partner in the other with the same corners and winding.
std::int64_t unmatched_triangles(const Mesh& a, const Mesh& b, double tolerance);

/// How many of the vertices of `mesh` are near no vertex of `others`.
std::int64_t unmatched_vertices(const Mesh& mesh, const Mesh& others, double tolerance);

/// For each corner of `mesh`, three to a triangle, the corner of `grid` that is nearest among those
/// of the same input face. `grid` has `per_face` triangles for each in turn. Throws if none is
/// near.
std::vector<std::size_t> partner_corners(const Mesh& mesh, std::span<const std::uint32_t> faces,
                                         const Mesh& grid, std::size_t per_face, double tolerance);

/// Joins the vertices whose positions are equal, and keeps only positions and triangles.
Mesh welded(const Mesh& mesh);

/// How many of the vertices of `points` are farther than `distance` from the surface.
std::int64_t points_beyond(const Mesh& points, const Mesh& surface, double distance);

}  // namespace rill::test
