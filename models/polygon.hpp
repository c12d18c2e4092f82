#pragma once

#include <rill/models/mesh.hpp>

#include <span>

namespace rill {

/// Cuts a polygon of three or more corners into `points.size() - 2` triangles of the same winding,
/// which hold places in `points`. The result is the fan from the first corner unless that folds
/// over, in which case ears are clipped, shortest cut first.
///
/// Returns false if ears ran out, as they can when the outline crosses itself, or took too long to
/// find. What was left is then a fan, so the triangles still join up but may overlap.
bool triangulate(std::span<const glm::dvec3> points, std::span<Triangle> triangles);

}  // namespace rill
