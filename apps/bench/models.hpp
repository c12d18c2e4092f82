#pragma once

#include <rill/models/mesh.hpp>

#include <filesystem>
#include <map>

namespace rill::bench {

/// The meshes that are timed, without attributes. Each is made when it is first asked for.
class Models {
 public:
  /// The published ones are in a folder; without that, samples of about their sizes stand in.
  explicit Models(std::filesystem::path folder);

  /// Of about 100,000, 20,000 and 400 triangles.
  std::string large, medium, small;

  /// One of those, a sample, or "10M triangles", "shuffled", "soup", "valence 1000" or "slivers".
  const Mesh& operator[](const std::string& name);

 private:
  Mesh make(const std::string& name);

  std::filesystem::path folder_;
  std::map<std::string, Mesh> made_;
};

Mesh read_bare(const std::filesystem::path& file);

double area_of(const Mesh& mesh);

}  // namespace rill::bench
