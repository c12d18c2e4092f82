#pragma once

#include <rill/streams/view.hpp>

#include <optional>
#include <span>

namespace rill::detail {

enum class Role : std::uint8_t { none, input, output, gather, table, scatter, push };

/// What a kernel does with one of its arguments.
struct Use {
  Role role = Role::none;
  const Context* context = nullptr;
  Shape shape;
  const std::byte* begin = nullptr;
  const std::byte* end = nullptr;

  Use() = default;

  template <StreamLike S>
  Use(Role use, const S& stream)
      : role(use),
        context(&stream.context()),
        shape(stream.shape()),
        begin(reinterpret_cast<const std::byte*>(stream.data())),
        end(reinterpret_cast<const std::byte*>(stream.data() + stream.size())) {}
};

/// Where a kernel runs, and over what.
struct Plan {
  std::string_view name;
  Context context;
  Shape shape;
};

/// `uses` has an entry for each parameter. Throws ArgumentError if they do not go together.
Plan make_plan(std::string_view name, const std::optional<Shape>& over, std::span<const Use> uses);

/// Throws unless the plan is for the CPU, which is all that code compiled without nvcc can serve.
void require_cpu(const Plan& plan);

/// The unqualified name of the template argument in a `__PRETTY_FUNCTION__`.
std::string_view argument_name(std::string_view pretty_function);

}  // namespace rill::detail
