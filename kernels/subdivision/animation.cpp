#include <rill/kernels/subdivision/animation.hpp>
#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/kernels/subdivision/uniform/evaluator.hpp>
#include <rill/kernels/subdivision/uniform/uniform.hpp>

#include <fmt/format.h>

namespace rill {
namespace {

using namespace subdivision;

Uniform uniform_of(const SubdivideOptions& options) {
  validate(options.refinement);
  if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) return *uniform;
  throw ArgumentError("only uniform subdivision can be animated");
}

void require_fit(std::string_view name, const StreamLike auto& stream, std::int64_t size,
                 const Context& context) {
  if (stream.size() != size) {
    throw ArgumentError(
        fmt::format("evaluate: the {} must have {} elements, not {}", name, size, stream.size()));
  }
  if (stream.context() != context) {
    throw ArgumentError(
        fmt::format("evaluate: the {} must be in the context of the rest pose", name));
  }
}

}  // namespace

template <class Real>
struct AnimatedSubdivision<Real>::State {
  State(const Mesh& mesh, const SubdivideOptions& options, const Uniform& uniform)
      : pose_size(static_cast<std::int64_t>(mesh.vertex_count())),
        has_normals(options.normals || !mesh.normals.empty()),
        surface(make_surface(mesh, options)),
        lattice(Lattice(Attributes(mesh, surface, options).seams()).at_level(uniform.levels)),
        evaluator(surface.topology, lattice, uniform.limit, has_normals) {
    if (options.check) check_surface(surface, uniform);
    if (surface.topology.fans.size() == pose_size) return;
    sources = picked(surface.input_vertices(mesh), no_seams(surface.topology).first_corners());
    cleaned_pose.resize(sources.size());
  }

  void evaluate(const View<const Vec3<Real>>& pose, const BandOutputs<Real>& outputs) {
    require_fit("pose", pose, pose_size, context);
    require_fit("positions", outputs.points, lattice.whole().vertices.size(), context);
    const auto meet = [](const auto& a, const auto& b) {
      return overlap(detail::region_of(a), detail::region_of(b));
    };
    if (meet(pose, outputs.points) || meet(pose, outputs.normals) ||
        meet(outputs.points, outputs.normals)) {
      throw ArgumentError("evaluate: two of the streams overlap");
    }
    if (sources.empty()) return evaluator.evaluate(pose, lattice.whole(), outputs);
    pick(pose, sources, cleaned_pose);
    evaluator.evaluate(cleaned_pose, lattice.whole(), outputs);
  }

  Context context = Context::current();
  std::int64_t pose_size;
  bool has_normals;
  Surface surface;
  Lattice lattice;
  Evaluator<Real> evaluator;
  // Only if cleaning dropped or merged vertices: the given one for each that is left, and its
  // place.
  Stream<Id> sources;
  Stream<Vec3<Real>> cleaned_pose;
};

template <class Real>
AnimatedSubdivision<Real>::AnimatedSubdivision(const Mesh& rest_pose,
                                               const SubdivideOptions& options)
    : state_(std::make_unique<State>(rest_pose, options, uniform_of(options))) {}

template <class Real>
AnimatedSubdivision<Real>::AnimatedSubdivision(AnimatedSubdivision&& other) noexcept = default;
template <class Real>
AnimatedSubdivision<Real>& AnimatedSubdivision<Real>::operator=(
    AnimatedSubdivision&& other) noexcept = default;
template <class Real>
AnimatedSubdivision<Real>::~AnimatedSubdivision() = default;

template <class Real>
std::int64_t AnimatedSubdivision<Real>::vertex_count() const {
  return state_->lattice.whole().vertices.size();
}

template <class Real>
Stream<Triangle> AnimatedSubdivision<Real>::triangles() const {
  const ScopedContext scope(state_->context);
  return triangles_of(state_->surface.topology, state_->lattice);
}

template <class Real>
void AnimatedSubdivision<Real>::evaluate(const View<const Vec3<Real>>& pose,
                                         View<Vec3<Real>> positions) {
  const ScopedContext scope(state_->context);
  state_->evaluate(pose, {std::move(positions)});
}

template <class Real>
void AnimatedSubdivision<Real>::evaluate(const View<const Vec3<Real>>& pose,
                                         View<Vec3<Real>> positions, View<glm::vec3> normals) {
  if (!state_->has_normals) throw ArgumentError("evaluate: the options did not ask for normals");
  require_fit("normals", normals, vertex_count(), state_->context);
  const ScopedContext scope(state_->context);
  state_->evaluate(pose, {std::move(positions), std::move(normals)});
}

template class AnimatedSubdivision<float>;
template class AnimatedSubdivision<double>;

}  // namespace rill
