#pragma once

#include <rill/kernels/ifs/attractor.hpp>
#include <rill/models/mesh_file.hpp>

namespace rill {

/// The m^level copies of a system's seed, in the context that is current when it is made.
///
/// The digits of a piece's number in base m pick its maps, the most significant applied first. The
/// calls that fill a view take whole pieces from `first` on, as many as it holds, and give the same
/// bits for any such range on any back end. They throw ArgumentError if it is not one.
class IfsExpansion {
 public:
  static constexpr int deepest_level = 62;

  /// Throws SizeError if the vertices cannot be numbered, and ArgumentError if a map stretches.
  IfsExpansion(const Attractor& attractor, int level);

  int level() const { return level_; }
  std::int64_t pieces() const { return pieces_; }
  std::int64_t seed_vertices() const { return seed_points_.size(); }
  std::int64_t seed_triangles() const { return seed_triangles_.size(); }
  std::int64_t vertex_count() const { return pieces_ * seed_vertices(); }
  std::int64_t triangle_count() const { return pieces_ * seed_triangles(); }
  /// Of the mesh that `write_expansion` writes.
  MeshOutline outline() const;
  const Context& context() const { return maps_.context(); }

  /// The seed's vertices, piece after piece.
  void positions(const View<glm::vec3>& positions, std::int64_t first = 0) const;
  /// For each vertex, the `map_colour` of the map that was applied last.
  void colours(const View<Colour>& colours, std::int64_t first = 0) const;
  /// They number the vertices of the whole, and are reversed in a mirrored piece, so that a solid
  /// still faces outwards. Throws SizeError past 2^32 vertices.
  void triangles(const View<Triangle>& triangles, std::int64_t first = 0) const;

 private:
  /// How many pieces a view of that size takes.
  std::int64_t pieces_in(std::int64_t size, std::int64_t each, std::int64_t first) const;

  int level_;
  std::int64_t pieces_ = 1;
  /// A piece's last maps are looked up, as one, in a table of all their sequences.
  int outer_levels_ = 0;
  std::int64_t outer_count_ = 1;
  Stream<IfsMap> maps_;
  Stream<std::uint8_t> mirrors_;  // for each map; empty if none does
  Stream<glm::dvec3> seed_points_;
  Stream<Triangle> seed_triangles_;
};

/// Writes the pieces with their colours, a few at a time. Throws as a MeshWriter does.
void write_expansion(const std::filesystem::path& path, const IfsExpansion& expansion,
                     MeshFormat format, const Progress& progress = nullptr);

}  // namespace rill
