#pragma once

#include <rill/kernels/subdivision/options.hpp>
#include <rill/kernels/subdivision/uniform/lattice.hpp>

namespace rill::subdivision {

/// Where a band's results go. Those that are empty are not made.
template <class Real>
struct BandOutputs {
  View<Vec3<Real>> points = Stream<Vec3<Real>>();
  View<glm::vec3> normals = Stream<glm::vec3>();  ///< only with the points
  View<Triangle> triangles = Stream<Triangle>();
};

/// Control points on a topology, and how far they are to be refined.
template <class Real>
struct Control {
  const Topology* topology;
  View<const Vec3<Real>> points;
  Uniform options;
  View<FastVec3<Real>> fan_points;  ///< room for `fan_points_needed`
};

std::int64_t fan_points_needed(const Topology& topology, const Uniform& options, bool has_normals);

/// Fills the fan points, and gives the refined points of the topology's own vertices.
template <class Real>
void refine_fans(const Control<Real>& control, const View<Vec3<Real>>& points);

/// Makes all of a band but the cage's vertices. Points need the fans to have been refined.
template <class Real>
void refine_patches(const Control<Real>& control, const Lattice& lattice, const Band& band,
                    const BandOutputs<Real>& outputs);

/// All of them. Throws SizeError if they cannot fit.
Stream<Triangle> triangles_of(const Topology& topology, const Lattice& lattice);

}  // namespace rill::subdivision
