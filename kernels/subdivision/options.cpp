#include <rill/kernels/subdivision/options.hpp>
#include <rill/runtime/error.hpp>

#include <fmt/format.h>

#include <cmath>

namespace rill {
namespace {

void validate_level(std::string_view name, int level) {
  if (level >= 0 && level <= Adaptive::deepest_level) return;
  throw ArgumentError(
      fmt::format("{} must be from 0 to {}, not {}", name, Adaptive::deepest_level, level));
}

void validate_refinement(const Uniform& options) {
  validate_level("the number of levels", options.levels);
}

void validate_refinement(const Selective& options) {
  validate_level("the maximum level", options.max_level);
}

void validate_refinement(const Adaptive& options) {
  validate_level("the maximum level", options.max_level.value_or(0));
  if (options.viewpoint && options.bound.is_share) {
    throw ArgumentError("with a viewpoint the bound is in pixels, and cannot be a share");
  }
  if (options.bound.value > 0 && std::isfinite(options.bound.value)) return;
  throw ArgumentError(
      fmt::format("the {} must be finite and above zero",
                  options.criterion == Criterion::tolerance ? "tolerance" : "edge length"));
}

}  // namespace

void validate(const Refinement& refinement) {
  std::visit([](const auto& options) { validate_refinement(options); }, refinement);
}

void validate(const Creases& creases) {
  const double angle = creases.angle.value_or(0);
  if (angle >= 0 && angle <= 180) return;
  throw ArgumentError(fmt::format("the crease angle must be from 0 to 180, not {}", angle));
}

}  // namespace rill
