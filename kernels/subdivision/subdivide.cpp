#include <rill/kernels/subdivision/adaptive.hpp>
#include <rill/kernels/subdivision/check.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/kernels/subdivision/uniform.hpp>

#include <fmt/format.h>

namespace rill {
namespace {

using namespace subdivision;

/// How far rounding may move a vertex of the result, or lengthen an edge.
template <class Real>
double rounding_error(const Bounds& bounds) {
  return 4 * std::max<double>(std::numeric_limits<Real>::epsilon() * bounds.reach(),
                              std::numeric_limits<Real>::min());
}

/// The finest bound of which rounding takes only a small part.
template <class Real>
double finest_bound(const Bounds& bounds) {
  return 20 * rounding_error<Real>(bounds);
}

bool float_suffices(const SubdivideOptions& options, const Bounds& bounds) {
  if (bounds.diagonal() == 0) return true;
  if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) {
    if (uniform->levels == 0 && !uniform->limit) return true;
  } else if (std::get<Adaptive>(options.refinement).bound.in_units(bounds.diagonal()) <
             finest_bound<float>(bounds)) {
    return false;
  }
  // Otherwise rounding could pass a millionth of the diagonal, or sums leave the range of floats.
  return bounds.reach() <= 8 * bounds.diagonal() && bounds.reach() < 1e30 &&
         bounds.diagonal() > 1e-30;
}

/// The options with a bound in model units, less what rounding may add.
template <class Real>
Adaptive resolved(Adaptive options, const Bounds& bounds) {
  if (bounds.diagonal() == 0) throw ArgumentError("all of the mesh's vertices are in one place");
  const double bound = options.bound.in_units(bounds.diagonal());
  if (bound < finest_bound<Real>(bounds) && !options.max_level) {
    throw ArgumentError(fmt::format(
        "a bound of {:g} is finer than double precision can hold here; the least is {:.2g}", bound,
        1.05 * finest_bound<Real>(bounds)));
  }
  options.bound = {std::max(std::min(bound, 2 * bounds.diagonal()), finest_bound<Real>(bounds)) -
                   rounding_error<Real>(bounds)};
  return options;
}

template <class Real>
Subdivision refine(const Topology& topology, const Stream<Vec3<Real>>& positions,
                   const SubdivideOptions& options, const Bounds& bounds) {
  Subdivision result;
  StreamMesh<Real> mesh;
  const auto* adaptive = std::get_if<Adaptive>(&options.refinement);
  if (adaptive != nullptr) {
    auto refined = subdivide_adaptive(topology, positions, resolved<Real>(*adaptive, bounds));
    mesh = std::move(refined.mesh);
    result.depth = refined.depth;
    result.stopped_short = refined.stopped_short;
  } else {
    const auto& uniform = std::get<Uniform>(options.refinement);
    const double triangles = std::ldexp(topology.triangles.size(), 2 * uniform.levels);
    if (options.check) require_room_to_check(triangles, triangles * 1.5 * sizeof(Triangle));
    mesh = subdivide_uniform(topology, positions, uniform);
    result.depth = uniform.levels;
  }

  if (options.check) {
    require_room_to_check(static_cast<double>(mesh.triangles.size()), 0);
    check_topology(topology.triangles, positions.size(), mesh.triangles, mesh.positions.size());
  }
  if (adaptive != nullptr && adaptive->cracks == Cracks::only_repairs) drop_unused_vertices(mesh);
  result.mesh = {std::move(mesh.positions).to_array(), std::move(mesh.triangles).to_array()};
  return result;
}

template <class Real>
Subdivision clean_and_refine(StreamMesh<Real> mesh, const SubdivideOptions& options) {
  Cleaned cleaned = clean(mesh, options.stitch);
  if (mesh.triangles.empty()) throw ArgumentError("no face has three different vertices");
  const Bounds bounds = bounds_of(mesh.positions);
  constexpr double farthest = 1e150;  // whose square is still a double
  if (bounds.reach() > farthest) {
    throw ArgumentError(
        fmt::format("a coordinate is {:g} from zero; the limit is {:g}", bounds.reach(), farthest));
  }

  const Topology topology(std::move(mesh.triangles), std::move(cleaned.edges),
                          mesh.positions.size());
  Subdivision result = [&] {
    if constexpr (std::is_same_v<Real, float>) {
      if (!float_suffices(options, bounds)) {
        return refine(topology, widened(mesh.positions), options, bounds);
      }
    }
    return refine(topology, mesh.positions, options, bounds);
  }();
  result.cleaning = cleaned.changes;
  return result;
}

}  // namespace

Subdivision subdivide(const Mesh& mesh, const SubdivideOptions& options) {
  std::visit([](const auto& refinement) { validate(refinement); }, options.refinement);
  if (mesh.triangles.empty()) throw ArgumentError("there are no faces to subdivide");
  return std::visit(
      [&](const auto& positions) {
        return clean_and_refine(upload(positions, mesh.triangles), options);
      },
      mesh.positions);
}

}  // namespace rill
