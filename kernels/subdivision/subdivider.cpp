#include <rill/kernels/subdivision/adaptive/adaptive.hpp>
#include <rill/kernels/subdivision/subdivider.hpp>
#include <rill/kernels/subdivision/uniform/uniform.hpp>

namespace rill {

using namespace subdivision;

struct Subdivider::State {
  State(const Mesh& mesh, SubdivideOptions given)
      : options(std::move(given)),
        surface(make_surface(mesh, options)),
        attributes(mesh, surface, options),
        lattice(attributes.seams()) {}

  Context context = Context::current();
  SubdivideOptions options;
  Surface surface;
  Attributes attributes;
  Lattice lattice;
};

Subdivider::Subdivider(const Mesh& mesh, const SubdivideOptions& options)
    : state_(std::make_unique<State>(mesh, options)) {}
Subdivider::Subdivider(Subdivider&& other) noexcept = default;
Subdivider& Subdivider::operator=(Subdivider&& other) noexcept = default;
Subdivider::~Subdivider() = default;

MeshOutline Subdivider::outline(const Uniform& options) const {
  validate(options);
  const ScopedContext scope(state_->context);
  return uniform_outline(state_->attributes, state_->lattice.at_level(options.levels),
                         state_->surface.control_for(options));
}

StreamSubdivision Subdivider::refine(const Refinement& refinement) const {
  validate(refinement);
  const auto& [context, options, surface, attributes, lattice] = *state_;
  const ScopedContext scope(context);
  if (const auto* uniform = std::get_if<Uniform>(&refinement)) {
    return subdivide_uniformly(surface, attributes, lattice, *uniform, options);
  }
  return subdivide_adaptively(surface, attributes, refinement, options);
}

}  // namespace rill
