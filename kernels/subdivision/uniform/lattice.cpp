#include <rill/kernels/subdivision/room.hpp>
#include <rill/kernels/subdivision/uniform/lattice.hpp>
#include <rill/kernels/subdivision/uniform/patch.hpp>
#include <rill/streams/scan.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL void count_owned(Index face, Table<Id> first_sides, Id& count) {
  const unsigned owned = Numbering::owned_sides(first_sides, static_cast<Id>(face.x));
  count = (owned & 1) + (owned >> 1 & 1) + (owned >> 2);
}

RILL_KERNEL void start_of_row(const Numbering& numbering, Id face, int row, Id& vertex) {
  vertex = numbering.rows(face).start(row);
}

struct SiteItself {
  RILL_KERNEL Site operator()(const Site& site) const { return site; }
};

template <class Real>
struct LinearValue {
  Table<Vec3<Real>> at_corners;

  RILL_KERNEL Real operator()(const Site& site) const { return site.blend(at_corners[site.face]); }
};

template <class T, class AtSite>
RILL_KERNEL void evaluate_corner(Id corner, const AtSite& at_site, T& value) {
  value = at_site(Site::at_corner(corner));
}

/// An invocation takes a face's rows, or as many as a patch has.
template <class T, class AtSite>
RILL_KERNEL void evaluate_rows(Index at, Tile<8> tile, const Numbering& numbering, const Band& band,
                               int rows_each, const AtSite& at_site, Scatter<T> values) {
  const std::int64_t first = band.rows.begin + at.x * rows_each;
  const auto face = static_cast<Id>(first >> numbering.levels);
  const auto first_row = static_cast<int>(first & (numbering.steps() - 1));
  const Rows rows = numbering.rows(face);
  for (int row = first_row; row < first_row + rows_each; ++row) {
    const Id start = rows.start(row);
    const auto first_column = static_cast<int>(start - rows[{0, row}]);
    for (const int turn : tile.each(static_cast<int>(rows.start(row + 1) - start))) {
      const Cell cell = Cell(first_column + turn, row) * (Site::steps >> numbering.levels);
      values.store(start - band.vertices.begin + turn, at_site({face, cell}));
    }
  }
}

RILL_KERNEL void face_of_triangle(Index at, std::int64_t first, int levels, Id& face) {
  face = static_cast<Id>((first + at.x) >> 2 * levels);
}

RILL_KERNEL void texcoords_of_triangle(Index at, std::int64_t first, int levels,
                                       Table<Texcoords> of_faces, Texcoords& texcoords) {
  const int patch_levels = std::min(levels, int{deepest_patch});
  const int depth = levels - patch_levels;
  const std::int64_t number = first + at.x;
  const auto digits = [&](int skipped, int count) {
    return static_cast<Id>(number >> 2 * skipped) & ((1U << 2 * count) - 1);
  };
  const auto face = static_cast<Id>(number >> 2 * levels);
  const Patch patch = Patch::numbered(digits(patch_levels, depth), depth, 1 << patch_levels);
  const auto triangle = GridTriangle::numbered(digits(0, patch_levels), 1U << patch_levels);
  const auto site = [&](int corner) {
    return Site{face, patch.in_face(triangle.corner(corner)) * (Site::steps >> levels)};
  };
  texcoords = blend_texcoords(of_faces[face], {site(0), site(1), site(2)});
}

/// The sizes of a result, which may be too large for integers.
struct Counts {
  double vertices, triangles;
};

Counts counts_of(const Seams& seams, int levels) {
  const double n = std::ldexp(1.0, levels);
  const auto faces = static_cast<double>(seams.vertices.triangles.size());
  return {static_cast<double>(seams.vertices.count) +
              static_cast<double>(seams.edge_count) * (n - 1) + faces * (n - 1) * (n - 2) / 2,
          faces * n * n};
}

}  // namespace

Lattice::Lattice(Seams seams)
    : seams_(std::move(seams)), edges_before_(Stream<Id>(seams_.vertices.triangles.size())) {
  run<count_owned>(seams_.first_sides, edges_before_);
  exclusive_scan(edges_before_, edges_before_);
}

Lattice Lattice::at_level(int levels) const {
  const Counts counts = counts_of(seams_, levels);
  require_room({counts.triangles, counts.vertices, none, 0, true});
  Lattice finer = *this;
  finer.levels_ = levels;
  return finer;
}

Numbering Lattice::numbering() const {
  return {seams_.vertices.triangles, seams_.first_sides, edges_before_,
          static_cast<Id>(seams_.vertices.count), levels_};
}

Band Lattice::whole() const {
  const Counts counts = counts_of(seams_, levels_);
  return {{0, edges_before_.size() << levels_},
          {0, static_cast<std::int64_t>(counts.vertices)},
          {0, static_cast<std::int64_t>(counts.triangles)}};
}

Band Lattice::band(std::int64_t first_row, std::int64_t triangles) const {
  // A face's rows have n triangles on average.
  const std::int64_t strip = 1 << std::min(levels_, int{deepest_patch});
  const std::int64_t rows = std::max(strip, (triangles >> levels_) / strip * strip);
  const std::int64_t end = first_row + std::min(rows, whole().rows.end - first_row);
  return {{first_row, end},
          {first_vertex(first_row), first_vertex(end)},
          {first_triangle(first_row), first_triangle(end)}};
}

std::int64_t Lattice::first_vertex(std::int64_t row) const {
  if (row == 0) return 0;
  if (row == whole().rows.end) return whole().vertices.end;
  Stream<Id> vertex(1);
  run<start_of_row>(numbering(), static_cast<Id>(row >> levels_),
                    static_cast<int>(row % (1 << levels_)), vertex);
  return to_vector(vertex)[0];
}

std::int64_t Lattice::first_triangle(std::int64_t row) const {
  const std::int64_t n = 1 << levels_;
  return row / n * n * n + row % n * (2 * n - row % n);
}

template <class T, class AtSite>
Stream<T> Lattice::at_vertices(const Band& band, const AtSite& at_site) const {
  Stream<T> values(band.vertices.size());
  if (band.rows.begin == 0) {
    run<evaluate_corner<T, AtSite>>(seams_.first_corners(), at_site,
                                    slice(values, 0, seams_.vertices.count));
  }
  const int rows_each = 1 << std::min(levels_, int{deepest_patch});
  run<evaluate_rows<T, AtSite>>(over(band.rows.size() / rows_each), numbering(), band, rows_each,
                                at_site, values);
  return values;
}

Stream<Site> Lattice::sites(const Band& band) const {
  return at_vertices<Site>(band, SiteItself());
}

StreamValues Lattice::interpolated(const Band& band, const Points& at_corners) const {
  return std::visit(
      [&]<class Real>(const View<const Vec3<Real>>& given) -> StreamValues {
        return this->at_vertices<Real>(band, LinearValue<Real>{given});
      },
      at_corners);
}

Stream<Id> Lattice::faces(const Band& band) const {
  Stream<Id> faces(band.triangles.size());
  run<face_of_triangle>(band.triangles.begin, levels_, faces);
  return faces;
}

Stream<Texcoords> Lattice::texcoords(const Band& band, const Stream<Texcoords>& of_faces) const {
  Stream<Texcoords> texcoords(band.triangles.size());
  run<texcoords_of_triangle>(band.triangles.begin, levels_, of_faces, texcoords);
  return texcoords;
}

Stream<Mark> Lattice::marks() const {
  Stream<Mark> marks(whole().triangles.size());
  fill(marks, {static_cast<std::uint8_t>(levels_), false});
  return marks;
}

}  // namespace rill::subdivision
