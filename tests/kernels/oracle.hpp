#pragma once

// What subdivision should give for a clean mesh, by OpenSubdiv and by deep refinement.

#include <bench/opensubdiv.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>

namespace rill::test {

/// Uniform levels up to `deepest` and each other kind of refinement, all asking for input faces.
std::vector<SubdivideOptions> every_mode(const Mesh& mesh, int deepest);
std::string mode_name(const SubdivideOptions& options);

/// A uniform refinement that has all the vertices of this one.
Uniform grid_of(const SubdivideOptions& options);

opensubdiv::Sharp sharp_of(const Mesh& mesh, const Creases& creases);

/// OpenSubdiv's result in double precision, but with darts at the limits that they converge to.
Mesh expected_mesh(const Mesh& mesh, const Uniform& grid, const Creases& creases = {});

struct Converged {
  glm::dvec3 position, normal;
};

/// Refines these triangles round a vertex, which is not fixed, very many times. The open sides of
/// the fan are sharp, and so are the listed edges. Triangles without the vertex are ignored.
Converged converge(const Mesh& mesh, std::span<const Triangle> fan, unsigned vertex,
                   std::span<const glm::uvec2> creases = {});

/// Where a corner of a result's triangle lies.
struct Place {
  std::size_t face;    ///< of the clean mesh
  glm::dvec3 weights;  ///< of that face's corners
  std::size_t corner;  ///< of `expected_mesh`, three to a triangle
};

/// Finds each corner of a result by its position and its input face, and throws if it cannot. The
/// input had `faces_before` more faces in front of those of `clean`.
std::vector<Place> places_of(const Subdivision& result, const Mesh& clean,
                             const SubdivideOptions& options, unsigned faces_before = 0);

inline unsigned vertex_at(const Mesh& mesh, std::size_t corner) {
  return mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
}

}  // namespace rill::test
