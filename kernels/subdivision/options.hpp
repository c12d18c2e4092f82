#pragma once

#include <cstdint>
#include <optional>
#include <variant>

namespace rill {

/// A distance in the model's units, or a share of the diagonal of its bounding box.
struct Length {
  double value;
  bool is_share = false;

  double in_units(double diagonal) const { return is_share ? value * diagonal : value; }
};

constexpr Length percent(double value) { return {value / 100, true}; }

/// Splits every triangle in four, `levels` times.
struct Uniform {
  int levels = 1;
  bool limit = false;  ///< whether the vertices then move onto the limit surface
};

enum class Criterion : std::uint8_t {
  tolerance,    ///< no point of the limit surface is farther from the mesh than the bound
  edge_length,  ///< no edge is longer than the bound
};

/// What becomes of the T-junctions where a triangle meets finer ones.
enum class Cracks : std::uint8_t {
  repair,
  leave_open,
  only_repairs,  ///< repairs them, and keeps only the triangles that this makes
};

/// Splits triangles until they meet a criterion. All vertices lie on the limit surface.
struct Adaptive {
  static constexpr int deepest_level = 30;

  Criterion criterion = Criterion::tolerance;
  Length bound = percent(0.01);
  /// With this, triangles may stop short of the criterion. Without it, they meet it or it throws.
  std::optional<int> max_level = std::nullopt;
  Cracks cracks = Cracks::repair;
};

struct SubdivideOptions {
  std::variant<Adaptive, Uniform> refinement;
  bool stitch = true;  ///< whether to join boundary edges that lie in the same place
  bool check = false;  ///< whether to verify that the result has the input's topology
};

/// Throw ArgumentError for a value that is out of range.
void validate(const Uniform& options);
void validate(const Adaptive& options);

}  // namespace rill
