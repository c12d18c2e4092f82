#pragma once

#include <rill/models/mesh.hpp>

#include <functional>
#include <string>
#include <vector>

namespace rill::test {

Mesh case_mesh(std::string_view name);
Mesh sample_mesh(std::string_view name);
/// Needs `has_data()`.
Mesh data_mesh(std::string_view name);

Mesh make_mesh(const std::vector<glm::vec3>& positions, const std::vector<Triangle>& triangles);

/// Two cones on a ring, whose tips have this valence.
Mesh bipyramid(unsigned valence);
/// An open, wavy fan of thin triangles.
Mesh sliver_fan(unsigned count);
Mesh moebius_strip(unsigned length);

/// In double precision.
Mesh moved(const Mesh& mesh, const std::function<glm::dvec3(glm::dvec3)>& move);
Mesh in_double(const Mesh& mesh);
Mesh in_float(const Mesh& mesh);
/// Gives each triangle its own vertices.
Mesh as_soup(const Mesh& mesh);

struct NamedMesh {
  std::string name;
  Mesh mesh;
};

/// Clean float meshes with every kind of vertex and edge, and shapes that are hard to estimate.
std::vector<NamedMesh> awkward_meshes();

}  // namespace rill::test
