#pragma once

#include <rill/kernels/subdivision/cage/clean.hpp>
#include <rill/kernels/subdivision/stream_mesh.hpp>

#include <chrono>

namespace rill {

/// How a triangle of the result came about.
struct alignas(2) Mark {
  std::uint8_t level;  ///< how many splits made it, or the triangle that a repair cut it from
  bool is_repair;
};

struct SubdivisionSummary {
  MeshOutline outline;
  Cleaning cleaning;
  int depth = 0;                   ///< the level of the finest triangles
  std::int64_t stopped_short = 0;  ///< triangles at the maximum level that fail the criterion
};

struct Subdivision : SubdivisionSummary {
  Mesh mesh;
  /// One of each for each triangle, if the options ask for them.
  Array<std::uint32_t> input_faces;
  Array<Mark> marks;
};

/// The same in a context's memory.
struct StreamSubdivision : SubdivisionSummary {
  StreamMesh mesh;
  Stream<std::uint32_t> input_faces = {};
  Stream<Mark> marks = {};
};

struct SavedSubdivision : SubdivisionSummary {
  /// The part of the time that went on waiting for the file.
  std::chrono::duration<double, std::milli> write_time{};
};

}  // namespace rill
