#pragma once

// What `rill ifs` does alike for a file and for a window.

#include "command.hpp"

#include <rill/kernels/ifs/chaos_game.hpp>
#include <rill/kernels/ifs/expansion.hpp>

namespace rill::app {

/// The systems of a job's source, and the one that it asks for.
struct IfsSource {
  explicit IfsSource(const IfsJob& job);

  /// With the job's shape as its seed, and a level. Says what is odd about it.
  Attractor make(int place, const std::function<void(std::string_view)>& tell) const;

  std::vector<IfsEntry> entries;
  int chosen = 0;
  std::optional<Mesh> shape;
  bool fits_shape;
};

/// The deepest level that has no more than so many pieces, or 0.
int level_within(const Ifs& ifs, double pieces);

/// The one that the job asks for, or else the system's own.
int level_of(const IfsJob& job, const Ifs& ifs);

Workload workload_of(const IfsJob& job, const Ifs& ifs);

std::string describe(const Ifs& ifs, const IfsExpansion& expansion);
std::string describe(const Ifs& ifs, std::int64_t points);
nlohmann::ordered_json facts_of(const Ifs& ifs, const IfsExpansion& expansion);
nlohmann::ordered_json facts_of(const Ifs& ifs, std::int64_t points, std::uint64_t seed);

}  // namespace rill::app
