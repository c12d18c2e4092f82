#pragma once

// OpenSubdiv's Loop scheme with sharp boundary edges. It runs on one thread.

#include <rill/kernels/subdivision/options.hpp>
#include <rill/models/mesh.hpp>

#include <memory>

namespace rill::opensubdiv {

/// What is infinitely sharp.
struct Sharp {
  std::vector<glm::uvec2> edges = {};
  std::vector<unsigned> corners = {};
};

/// Uniform refinement by at least one level, in the mesh's own precision. Vertex n is the child of
/// vertex n, and each face's triangles follow those of the face before, in the same pattern.
Mesh subdivide(const Mesh& mesh, const Uniform& options, const Sharp& sharp = {});

/// A unit normal for each vertex of `subdivide`. On a crease it is that of one side, and it is only
/// approximate at an input vertex that is not smooth.
Array<glm::vec3> limit_normals(const Mesh& mesh, int levels, const Sharp& sharp = {});

enum class Rule : std::uint8_t { smooth, dart, crease, fixed };

std::vector<Rule> vertex_rules(const Mesh& mesh, const Sharp& sharp);

/// Bfr's tessellation of each face into `rate` squared triangles. The faces are not joined.
Mesh tessellate(const Mesh& mesh, int rate);

/// The vertices of `subdivide`, each as a weighted sum of the input's.
class Stencils {
 public:
  Stencils(const Mesh& mesh, int levels);
  Stencils(const Stencils&) = delete;
  Stencils& operator=(const Stencils&) = delete;
  ~Stencils();

  std::size_t size() const;
  /// `points` has `size()` elements.
  void evaluate(const Array<glm::vec3>& pose, Array<glm::vec3>& points) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rill::opensubdiv
