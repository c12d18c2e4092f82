#pragma once

#include <rill/kernels/subdivision/options.hpp>
#include <rill/kernels/subdivision/results.hpp>

namespace rill {

/// A mesh that stays in a context, cleaned and with its adjacency, to be refined again and again.
/// It gives the results of `subdivide`, and throws as that does.
class Subdivider {
 public:
  /// Prepares in the current context, by all of the options but the refinement.
  explicit Subdivider(const Mesh& mesh, const SubdivideOptions& options = {});
  Subdivider(Subdivider&& other) noexcept;
  Subdivider& operator=(Subdivider&& other) noexcept;
  ~Subdivider();

  /// What a uniform result would have, and so cost.
  MeshOutline outline(const Uniform& options) const;

  /// A uniform refinement only queues its work, unless there are seams, normals or a check.
  StreamSubdivision refine(const Refinement& refinement) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rill
