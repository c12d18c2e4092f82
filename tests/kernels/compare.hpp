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

/// How many of the vertices of `points` are farther than `distance` from the surface.
std::int64_t points_beyond(const Mesh& points, const Mesh& surface, double distance);

}  // namespace rill::test
