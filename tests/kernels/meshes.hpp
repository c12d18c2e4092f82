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
/// Only the positions and the triangles.
Mesh bare(const Mesh& mesh);

/// With random texcoords, annotations, face attributes, and these at the vertices: heat and depth,
/// the colours red and diffuse_green, the pair s and t, and the label bone.
Mesh decorated(const Mesh& mesh);
/// A decorated bipyramid whose odd faces, the lower cone, have their own copies of the vertices.
/// Across that seam heat, red, s and bone differ, and the others agree.
Mesh seamed_bipyramid(unsigned valence);
/// The same surface and attributes with an unused vertex first, a collapsed face first, a repeated
/// face last, and some faces flipped. Face n becomes n + 1. So does vertex n, unless it is a soup.
Mesh soiled(const Mesh& mesh, bool is_soup);

/// Throws if there is none of that name.
const Attribute& named(const std::vector<Attribute>& attributes, std::string_view name);
/// About a quarter of the edges that have two faces. As creases they make every kind of vertex.
std::vector<glm::uvec2> random_edges(const Mesh& mesh);

struct NamedMesh {
  std::string name;
  Mesh mesh;
};

/// Clean float meshes with every kind of vertex and edge, and shapes that are hard to estimate.
std::vector<NamedMesh> awkward_meshes();

}  // namespace rill::test
