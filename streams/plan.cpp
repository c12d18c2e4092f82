#include <rill/streams/plan.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace rill::detail {
namespace {

bool is_elementwise(const Use& use) { return use.role == Role::input || use.role == Role::output; }

bool writes_in_place(const Use& use) {
  return use.role == Role::output || use.role == Role::scatter;
}

// Whether the result would depend on the order of the invocations.
bool conflict(const Use& a, const Use& b) {
  if (a.role == Role::push && b.role == Role::push) return a.context == b.context;
  if (!std::less{}(a.begin, b.end) || !std::less{}(b.begin, a.end)) return false;
  if (!writes_in_place(a) && !writes_in_place(b)) return false;
  const bool updates_in_place = is_elementwise(a) && is_elementwise(b) && a.role != b.role &&
                                a.begin == b.begin && a.end == b.end;
  return !updates_in_place;
}

Shape shape_of(std::string_view name, std::span<const Use> uses) {
  for (const Role role : {Role::output, Role::input}) {
    const auto use = std::ranges::find(uses, role, &Use::role);
    if (use != uses.end()) return use->shape;
  }
  throw ArgumentError(fmt::format("{}: no input or output gives a shape; pass over(shape)", name));
}

}  // namespace

Plan make_plan(std::string_view name, const std::optional<Shape>& over, std::span<const Use> uses) {
  const Shape shape = over ? *over : shape_of(name, uses);
  const Context* context = nullptr;
  for (std::size_t at = 0; at < uses.size(); ++at) {
    const Use& use = uses[at];
    if (use.role == Role::none) continue;
    const auto refuse = [&](std::string_view cause) {
      throw ArgumentError(fmt::format("{}: the stream for parameter {} {}", name, at + 1, cause));
    };

    if (context == nullptr) context = use.context;
    if (*use.context != *context) refuse("is in another context than those before it");
    if (is_elementwise(use) && use.shape != shape) {
      refuse(fmt::format("has shape {}, but the kernel runs over {}", shape_text(use.shape),
                         shape_text(shape)));
    }
    if (use.role == Role::gather && use.shape.size() == 0 && shape.size() > 0) {
      refuse("is empty, so there is nothing to gather");
    }
    for (std::size_t other = 0; other < at; ++other) {
      if (conflict(uses[other], use)) {
        refuse(fmt::format("overlaps that for parameter {}, and one is written", other + 1));
      }
    }
  }
  return {name, context != nullptr ? *context : Context::current(), shape};
}

void require_cpu(const Plan& plan) {
  if (plan.context.backend() == Backend::cpu) return;
  throw BackendError(
      fmt::format("{}: its streams are on the GPU, but its source file was not compiled for CUDA; "
                  "list the file in rill_kernel_sources",
                  plan.name));
}

std::string_view argument_name(std::string_view pretty_function) {
  std::string_view name = pretty_function.substr(pretty_function.find("= ") + 2);
  if (name.find("lambda") != std::string_view::npos || name.starts_with("__nv_")) return "lambda";
  name = name.substr(0, name.find_first_of(";]"));
  // GCC writes "{anonymous}::" and nvcc a mangled name, so "<" can only start template arguments.
  name = name.substr(0, name.find('<'));
  return name.substr(name.find_last_of(":& ") + 1);
}

}  // namespace rill::detail
