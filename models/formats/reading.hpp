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

  /// Throws the exception that is being handled as a FileError.
  [[noreturn]] void rethrow_for(const std::filesystem::path& path) const;
};

/// Throws ArgumentError if the file is empty, packed or UTF-16.
void refuse_look_alikes(std::string_view start);

// Each throws Problem.
void read_ply(Reading& reading);
void read_obj(Reading& reading);
void read_stl(Reading& reading);
void read_off(Reading& reading);

/// How long the file would be if it were binary STL, by the count in its header.
std::size_t binary_stl_size(std::string_view start);

bool starts_as_off(std::string_view start);

}  // namespace rill::formats
