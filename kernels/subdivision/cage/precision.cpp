#include <rill/kernels/subdivision/cage/precision.hpp>

#include <fmt/format.h>

namespace rill::subdivision {
namespace {

/// How far rounding may move a vertex of the result, or lengthen an edge.
template <class Real>
double rounding_error(const Bounds& bounds) {
  return 4 * std::max<double>(std::numeric_limits<Real>::epsilon() * bounds.reach(),
                              std::numeric_limits<Real>::min());
}

}  // namespace

template <class Real>
double finest_bound(const Bounds& bounds) {
  return 20 * rounding_error<Real>(bounds);
}

bool float_suffices(const Refinement& refinement, const Bounds& bounds, std::int64_t faces) {
  const double diagonal = bounds.diagonal();
  if (diagonal == 0) return true;
  if (const auto* uniform = std::get_if<Uniform>(&refinement)) {
    if (uniform->levels == 0 && !uniform->limit) return true;
  } else if (const auto* adaptive = std::get_if<Adaptive>(&refinement)) {
    const double bound = adaptive->bound.in_units(diagonal);
    if (!adaptive->viewpoint && bound < finest_bound<float>(bounds)) return false;
  } else {
    const double edge = diagonal / std::sqrt(static_cast<double>(faces));
    const int levels = std::get<Selective>(refinement).max_level;
    if (std::ldexp(edge, -levels) < finest_bound<float>(bounds)) return false;
  }
  // Otherwise rounding could pass a millionth of the diagonal, or sums leave the range of floats.
  return bounds.reach() <= 8 * diagonal && bounds.reach() < 1e30 && diagonal > 1e-30;
}

template <class Real>
double safe_bound(const Adaptive& options, const Bounds& bounds) {
  const double bound = options.bound.in_units(bounds.diagonal());
  if (bound < finest_bound<Real>(bounds) && !options.max_level) {
    throw ArgumentError(fmt::format(
        "a bound of {:g} is finer than double precision can hold here; the least is {:.2g}", bound,
        1.05 * finest_bound<Real>(bounds)));
  }
  return std::max(std::min(bound, 2 * bounds.diagonal()), finest_bound<Real>(bounds)) -
         rounding_error<Real>(bounds);
}

template double finest_bound<float>(const Bounds&);
template double finest_bound<double>(const Bounds&);
template double safe_bound<float>(const Adaptive&, const Bounds&);
template double safe_bound<double>(const Adaptive&, const Bounds&);

}  // namespace rill::subdivision
