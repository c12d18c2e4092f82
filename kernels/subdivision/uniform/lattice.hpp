#pragma once

#include <rill/kernels/subdivision/attributes/seams.hpp>
#include <rill/kernels/subdivision/results.hpp>
#include <rill/kernels/subdivision/uniform/numbering.hpp>

namespace rill::subdivision {

struct Range {
  std::int64_t begin = 0, end = 0;

  RILL_KERNEL std::int64_t size() const { return end - begin; }
  RILL_KERNEL bool has(std::int64_t number) const { return number >= begin && number < end; }
};

/// A run of the faces' rows, which starts and ends between patches, and what it makes. The first
/// band also has the cage's vertices.
struct Band {
  Range rows, vertices, triangles;
};

/// The vertices and triangles of a uniform result, apart from their values.
class Lattice {
 public:
  /// At level 0.
  explicit Lattice(Seams seams);

  /// Runs no kernel. Throws SizeError if the vertices cannot be numbered.
  Lattice at_level(int levels) const;

  const Seams& seams() const { return seams_; }
  int levels() const { return levels_; }
  Numbering numbering() const;

  Band whole() const;
  /// The band that starts at a row and has about that many triangles, but at least a strip of
  /// patches. It waits for the device.
  Band band(std::int64_t first_row, std::int64_t triangles) const;

  /// Of a band's vertices.
  Stream<Site> sites(const Band& band) const;
  /// The values there of what is linear between the corners of each face.
  StreamValues interpolated(const Band& band, const Points& at_corners) const;
  /// Of its triangles.
  Stream<Id> faces(const Band& band) const;
  Stream<Texcoords> texcoords(const Band& band, const Stream<Texcoords>& of_faces) const;
  /// Of all the triangles.
  Stream<Mark> marks() const;

 private:
  template <class T, class AtSite>
  Stream<T> at_vertices(const Band& band, const AtSite& at_site) const;
  std::int64_t first_vertex(std::int64_t row) const;
  std::int64_t first_triangle(std::int64_t row) const;

  Seams seams_;
  int levels_ = 0;
  View<Id> edges_before_;
};

}  // namespace rill::subdivision
