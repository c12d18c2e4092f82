#pragma once

#include <rill/kernels/subdivision/options.hpp>
#include <rill/models/mesh.hpp>
#include <rill/streams/stream.hpp>

namespace rill {

/// Uniform subdivision of a mesh whose vertices move. Its vertices and triangles are numbered as
/// `subdivide` numbers them for the same mesh and options, so that result's attributes fit each
/// frame. `Real` is float or double, whatever the precision of the mesh.
template <class Real = float>
class AnimatedSubdivision {
 public:
  /// Prepares in the current context. Stitches and creases are found in this pose, and stay. Throws
  /// as `subdivide` does, and ArgumentError unless the refinement is Uniform.
  AnimatedSubdivision(const Mesh& rest_pose, const SubdivideOptions& options);
  AnimatedSubdivision(AnimatedSubdivision&& other) noexcept;
  AnimatedSubdivision& operator=(AnimatedSubdivision&& other) noexcept;
  ~AnimatedSubdivision();

  std::int64_t vertex_count() const;
  Stream<Triangle> triangles() const;

  /// Queues one frame, with no allocation and no wait. `pose` has a position for each vertex of the
  /// mesh as it was given, and the outputs have `vertex_count()` elements. Throws ArgumentError for
  /// other sizes or contexts.
  void evaluate(const View<const Vec3<Real>>& pose, View<Vec3<Real>> positions);
  /// The options must have asked for normals, or the mesh have had some.
  void evaluate(const View<const Vec3<Real>>& pose, View<Vec3<Real>> positions,
                View<glm::vec3> normals);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rill
