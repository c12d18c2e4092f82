#pragma once

// The parts of the table, and what they share. All work in the current context.

#include "results.hpp"

#include <rill/streams/view.hpp>

#include <filesystem>

namespace rill::bench {

class Models;

void time_subdivision(Results& results, Models& models);
/// Of the user's own.
void time_model(Results& results, const std::filesystem::path& file);
void time_files(Results& results, Models& models);
void time_commands(Results& results, Models& models, const std::filesystem::path& data);
void time_streams(Results& results);
void time_layouts(Results& results);
void time_fractals(Results& results);
void time_ifs(Results& results);
void time_heightfield(Results& results);
void time_plot(Results& results);
void time_viewer(Results& results, Models& models);

inline bool is_on_gpu() { return Context::current().backend() == Backend::cuda; }

/// Each is as fast as the context can be: the least that such a job costs. Writing allocates too.
void read_floats(const View<const float>& values);
void write_bytes(std::size_t bytes);
void copy_floats(const View<const float>& from, const View<float>& to);

/// Sets floats spread evenly from 0 to 1.
void scramble(const View<float>& values, std::uint64_t seed);

/// Sums up values with weights that make their order count, and clears them, so that the next
/// contender cannot inherit them.
double take_digest(const View<float>& values);

/// A path for a file in memory, which is removed at the end of the scope.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view ending);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  /// Replaces it with as many bytes from a buffer that stays in the cache.
  void write_bare() const;

  const std::filesystem::path path;
};

}  // namespace rill::bench
