#pragma once

#include <rill/models/formats/problem.hpp>
#include <rill/models/mesh_file.hpp>

namespace rill::formats {

/// A file's bytes, and what has been made of them.
struct Reading {
  std::string_view bytes;
  std::size_t binary_from = std::string_view::npos;  ///< places before this are given as lines
  MeshFile file = {};

  /// "line 12: cause", or "byte 3456: cause" in binary data.
  std::string describe(const Problem& problem) const;
  void note(const Problem& problem);
};

// Each throws Problem.
void read_ply(Reading& reading);

}  // namespace rill::formats
