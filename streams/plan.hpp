#pragma once

#include <rill/runtime/buffer.hpp>
#include <rill/streams/region.hpp>

#include <optional>
#include <span>
#include <vector>

namespace rill::detail {

enum class Role : std::uint8_t { none, input, output, gather, table, scatter, push };

/// What a kernel does with one of its arguments. A generated input has only a shape.
struct Use {
  Role role = Role::none;
  Region region{};
  bool needs_dense = false;
  bool takes_any_ratio = false;
  int argument = 0;  ///< for messages, counting from 1
};

/// A copy of a stream for a kernel to work on, where it cannot use the stream itself.
struct Stage {
  Buffer copy;
  Region original;
  bool is_written;
};

/// Where a kernel runs, and over what.
struct Plan {
  std::string_view name;
  Context context;
  Shape shape;
  /// Whether each input and output is dense and has that shape.
  bool is_aligned = true;
  /// Whether some input is resized along its rows.
  bool stretches_rows = false;
  std::vector<Stage> stages = {};  // NOLINT(readability-redundant-member-init): GCC wants it

  /// Whether an element's place is all there is to know of it.
  bool is_flat() const { return is_aligned && shape.size() == shape.x; }

  /// Copies the stages that were written back to their streams.
  void finish() const;
};

struct Request {
  std::string_view name;
  bool has_cuda;  ///< whether the caller was compiled for the GPU
  std::optional<Shape> over = std::nullopt;
};

/// Throws ArgumentError if the uses do not go together. A use that had to be staged is changed to
/// its copy: one with gaps that must be dense, and one on the GPU for a caller without CUDA.
Plan make_plan(const Request& request, std::span<Use> uses);

/// The unqualified name of the template argument in a `__PRETTY_FUNCTION__`.
std::string_view argument_name(std::string_view pretty_function);

}  // namespace rill::detail
