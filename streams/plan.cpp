#include <rill/streams/plan.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rill::detail {
namespace {

bool is_elementwise(const Use& use) { return use.role == Role::input || use.role == Role::output; }

bool writes_in_place(const Use& use) {
  return use.role == Role::output || use.role == Role::scatter;
}

// Whether the result would depend on the order of the invocations.
bool conflict(const Use& a, const Use& b) {
  // A region's context is a member of its stream, and so tells empty streams apart too.
  if (a.role == Role::push && b.role == Role::push) return a.region.context == b.region.context;
  if (!writes_in_place(a) && !writes_in_place(b)) return false;
  const Region& first = a.region;
  const Region& second = b.region;
  const bool updates_in_place =
      is_elementwise(a) && is_elementwise(b) && a.role != b.role && first.data == second.data &&
      first.shape == second.shape && first.element_bytes == second.element_bytes &&
      (first.strides == second.strides || (first.is_dense() && second.is_dense()));
  return !updates_in_place && overlap(first, second);
}

// The outputs' shape, or else the largest extents of the inputs.
Shape shape_of(std::string_view name, std::span<const Use> uses) {
  const auto output = std::ranges::find(uses, Role::output, &Use::role);
  if (output != uses.end()) return output->region.shape;

  std::optional<Shape> shape;
  for (const Use& use : uses) {
    if (use.role != Role::input) continue;
    const Shape a = use.region.shape;
    const Shape b = shape.value_or(a);
    const auto most = [](auto p, auto q) { return p == 0 || q == 0 ? 0 : std::max(p, q); };
    shape = Shape(most(a.w, b.w), most(a.z, b.z), most(a.y, b.y), most(a.x, b.x));
  }
  if (shape) return *shape;
  throw ArgumentError(fmt::format("{}: no input or output gives a shape; pass over(shape)", name));
}

bool can_resize(const Use& input, const Shape& shape) {
  return std::ranges::equal(extents(input.region.shape), extents(shape), [&](auto from, auto to) {
    if (from == to || from == 1) return true;
    if (input.takes_any_ratio) return from > 0;
    return from > 0 && to > 0 && (from % to == 0 || to % from == 0);
  });
}

void check_use(const Plan& plan, const Use& use, std::span<const Use> earlier) {
  const Region& region = use.region;
  const auto refuse = [&](std::string_view cause) {
    throw ArgumentError(fmt::format("{}: argument {}, of shape {}, {}", plan.name, use.argument,
                                    shape_text(region.shape), cause));
  };

  if (region.context != nullptr && *region.context != plan.context) {
    refuse("is in another context than the streams before it");
  }
  if (is_elementwise(use) && region.shape != plan.shape) {
    if (use.role == Role::output || use.needs_dense) {
      refuse("must have the shape " + shape_text(plan.shape));
    }
    if (!can_resize(use, plan.shape)) {
      refuse(fmt::format("cannot be resized to {} at a whole ratio", shape_text(plan.shape)));
    }
  }
  if (use.role == Role::gather && region.shape.size() == 0 && plan.shape.size() > 0) {
    refuse("has nothing to gather");
  }
  for (const Use& other : earlier) {
    if (!conflict(other, use)) continue;
    refuse(fmt::format("overlaps argument {}, of shape {}, and one of them is written",
                       other.argument, shape_text(other.region.shape)));
  }
}

void move_to_cpu(Plan& plan) {
  if (!plan.context.device().was_chosen_for_user) {
    throw BackendError(
        fmt::format("{}: CUDA was asked for, but this file was not compiled for it; "
                    "list the file in rill_kernel_sources",
                    plan.name));
  }
  plan.context = Context(Backend::cpu);
}

void stage_if_needed(Plan& plan, Use& use) {
  const Region original = use.region;
  if (original.context == nullptr || use.role == Role::push) return;
  if (*original.context == plan.context && (!use.needs_dense || original.is_dense())) return;
  const Stage& stage = plan.stages.emplace_back(
      Stage{Buffer(plan.context, original.bytes()), original, writes_in_place(use)});
  use.region = original.packed_at(plan.context, stage.copy.as<void>());
  copy_region("stage in", original, use.region);
  use.region.context = nullptr;  // since the plan will move
}

}  // namespace

Plan make_plan(const Request& request, std::span<Use> uses) {
  const auto first = std::ranges::find_if(uses, [](const Use& use) { return use.region.context; });
  Plan plan{request.name, first != uses.end() ? *first->region.context : Context::current(),
            request.over ? *request.over : shape_of(request.name, uses)};
  for (std::size_t at = 0; at < uses.size(); ++at) {
    if (uses[at].role != Role::none) check_use(plan, uses[at], uses.first(at));
  }

  if (!request.has_cuda && plan.context.backend() == Backend::cuda) move_to_cpu(plan);
  for (Use& use : uses) {
    stage_if_needed(plan, use);
    if (!is_elementwise(use)) continue;
    if (use.region.shape != plan.shape || !use.region.is_dense()) plan.is_aligned = false;
    if (use.region.shape.x != plan.shape.x) plan.stretches_rows = true;
  }
  return plan;
}

void Plan::finish() const {
  for (const Stage& stage : stages) {
    if (!stage.is_written) continue;
    copy_region("stage out", stage.original.packed_at(context, stage.copy.as<void>()),
                stage.original);
  }
}

std::string_view argument_name(std::string_view pretty_function) {
  std::string_view name = pretty_function.substr(pretty_function.find("= ") + 2);
  if (name.contains("<lambda") || name.contains("(lambda") || name.starts_with("__nv_"))
    return "lambda";
  name = name.substr(0, name.find_first_of(";]"));
  // GCC writes "{anonymous}::" and nvcc a mangled name, so "<" can only start template arguments.
  name = name.substr(0, name.find('<'));
  return name.substr(name.find_last_of(":& ") + 1);
}

}  // namespace rill::detail
