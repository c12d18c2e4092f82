#include <rill/kernels/subdivision/adaptive/adaptive.hpp>
#include <rill/kernels/subdivision/subdivider.hpp>
#include <rill/kernels/subdivision/uniform/uniform.hpp>

namespace rill {

using namespace subdivision;

struct Subdivider::State : Prepared {
  using Prepared::Prepared;
};

Subdivider::Subdivider(const Mesh& mesh, const SubdivideOptions& options)
    : state_(std::make_unique<State>(mesh, options)) {}
Subdivider::Subdivider(Subdivider&& other) noexcept = default;
Subdivider& Subdivider::operator=(Subdivider&& other) noexcept = default;
Subdivider::~Subdivider() = default;

MeshOutline Subdivider::outline(const Uniform& options) const {
  validate(options);
  const ScopedContext scope(state_->context);
  return UniformJob(*state_, options).outline;
}

StreamSubdivision Subdivider::refine(const Refinement& refinement) const {
  validate(refinement);
  const ScopedContext scope(state_->context);
  if (const auto* uniform = std::get_if<Uniform>(&refinement)) {
    return UniformJob(*state_, *uniform).make();
  }
  return subdivide_adaptively(state_->surface, state_->attributes, refinement, state_->options);
}

}  // namespace rill
