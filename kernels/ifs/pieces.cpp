// The kernels of an expansion.
//
// A piece's number is `row * outer_count + column`. The row's digits pick the maps that are applied
// first, and the column's those that follow. Both are worked out in doubles, into two small tables,
// and a coordinate of the result is then one dot product of an entry from each.

#include <rill/kernels/ifs/expansion.hpp>
#include <rill/streams/run.hpp>

#include <numeric>

namespace rill {
namespace ifs {
namespace {

struct Digits {
  Table<IfsMap> maps;
  int count;
  std::int64_t numbers;  // maps.size() to the power of `count`

  /// Applies a number's maps to a point, or with `w` zero to a direction.
  RILL_KERNEL glm::dvec3 apply(std::int64_t number, glm::dvec3 point, double w) const {
    std::int64_t unit = numbers;
    for (int digit = 0; digit < count; ++digit) {
      unit /= maps.size();
      const IfsMap& map = maps[number / unit];
      point = map.linear * point + w * map.offset;
      number %= unit;
    }
    return point;
  }
};

RILL_KERNEL void ifs_inner(Index at, Digits digits, std::int64_t first_row, glm::dvec3 seed,
                           PaddedVec3& point) {
  point = PaddedVec3(glm::vec3(digits.apply(first_row + at.y, seed, 1)));
}

/// Column `at.x` of the matrix. It is stored row by row, since a coordinate needs one row.
RILL_KERNEL void ifs_outer(Index at, Digits digits, Scatter<float> matrices) {
  const glm::dvec3 axis(at.x == 0, at.x == 1, at.x == 2);
  const glm::vec3 image(digits.apply(at.y, axis, at.x == 3 ? 1 : 0));
  RILL_UNROLL
  for (int row = 0; row < 3; ++row) matrices.store(4 * (3 * at.y + row) + at.x, image[row]);
}

/// The vertices are cut into bands of whole rows, which are also whole cache lines. The same place
/// in each band has the same outer matrix, so a lane finds that once and then goes down the bands,
/// and each store of a warp fills a line.
struct Bands {
  std::int64_t seed_vertices, outer_count;
  std::int64_t skipped;           // vertices of the first row, before the first piece
  std::int64_t vertices, inners;  // from one band to the next
};

/// It is an odd number of 8-byte words, so that the lanes' places lie in different memory banks.
struct Place {
  std::array<glm::vec4, 3> matrix;
  std::int64_t coordinate, inner;  // in the first band
  std::int64_t room;               // coordinates from there to the end
};

constexpr int tile_places = 32;
constexpr int tile_bands = 12;

RILL_KERNEL void ifs_positions(Index at, Tile<32, std::array<Place, tile_places>> tile, Bands bands,
                               Table<glm::vec4> outer, Table<PaddedVec3> inner,
                               Scatter<float> coordinates) {
  const std::int64_t first_band = at.y * tile_bands;
  for (const int lane : tile.each(tile_places)) {
    const std::int64_t across = at.x * tile_places + lane;
    const std::int64_t piece = (bands.skipped + across) / bands.seed_vertices;
    const std::int64_t row = piece / bands.outer_count;
    const std::int64_t matrix = 3 * (piece - row * bands.outer_count);
    const std::int64_t coordinate = 3 * (first_band * bands.vertices + across);
    tile.scratch()[lane] = {
        {outer[matrix], outer[matrix + 1], outer[matrix + 2]},
        coordinate,
        first_band * bands.inners + bands.skipped + across + (row - piece) * bands.seed_vertices,
        across < bands.vertices ? coordinates.size() - coordinate : 0};
  }
  tile.sync();
  tile.each<tile_bands, 3>(tile.scratch(), [&](int band, const Place& place, const auto& axes) {
    const std::int64_t down = band * (3 * bands.vertices);
    const bool exists = down < place.room;
    const PaddedVec3 p = inner[exists ? place.inner + band * bands.inners : 0];
    RILL_UNROLL
    for (const int axis : axes) {
      // An index that is not constant would put the matrix in memory.
      glm::vec4 m = place.matrix[0];
      if (axis == 1) m = place.matrix[1];
      if (axis == 2) m = place.matrix[2];
      coordinates.deliver(place.coordinate + axis + down,
                          m.x * p[0] + m.y * p[1] + m.z * p[2] + m.w, exists);
    }
  });
}

RILL_KERNEL void ifs_colours(Index at, std::int64_t first, std::int64_t maps, Colour& colour) {
  colour = map_colour((first + at.y) % maps);
}

RILL_KERNEL void ifs_triangles(Index at, std::int64_t first, int level, std::int64_t seed_vertices,
                               Table<std::uint8_t> mirrors, Table<Triangle> seed,
                               Triangle& triangle) {
  const auto piece = static_cast<std::uint32_t>(first + at.y);
  const auto maps = static_cast<std::uint32_t>(mirrors.size());
  int mirrored = 0;
  for (std::uint32_t rest = piece, digits = maps > 0 ? level : 0; digits > 0; --digits) {
    mirrored ^= mirrors[rest % maps];
    rest /= maps;
  }
  const Triangle corners = seed[at.x] + static_cast<std::uint32_t>(piece * seed_vertices);
  triangle = mirrored != 0 ? Triangle(corners.x, corners.z, corners.y) : corners;
}

}  // namespace
}  // namespace ifs

void IfsExpansion::positions(const View<glm::vec3>& positions, std::int64_t first) const {
  const std::int64_t count = pieces_in(positions.size(), seed_vertices(), first);
  if (count == 0) return;
  const std::int64_t first_row = first / outer_count_;
  const std::int64_t rows = (first + count - 1) / outer_count_ - first_row + 1;
  Stream<PaddedVec3> inner({rows, seed_vertices()}, context());
  run<ifs::ifs_inner>(ifs::Digits{maps_, level_ - outer_levels_, pieces_ / outer_count_}, first_row,
                      seed_points_, inner);
  Stream<glm::vec4> outer(3 * outer_count_, context());
  run<ifs::ifs_outer>(over({outer_count_, 4}), ifs::Digits{maps_, outer_levels_, outer_count_},
                      wrap(&outer.data()->x, 4 * outer.size(), context()));

  const std::int64_t row_length = seed_vertices() * outer_count_;
  // With few rows, such bands would be too few to repay finding the matrices.
  const std::int64_t band_rows = rows < 256 ? 1 : 32 / std::gcd(32, row_length);
  const ifs::Bands bands{seed_vertices(), outer_count_, first % outer_count_ * seed_vertices(),
                         band_rows * row_length, band_rows * seed_vertices()};
  const View coordinates = wrap(&reshaped(positions, positions.size()).data()->x,
                                3 * positions.size(), positions.context());
  const Shape tiles((positions.size() - 1) / (ifs::tile_bands * bands.vertices) + 1,
                    (std::min(bands.vertices, positions.size()) - 1) / ifs::tile_places + 1);
  run<ifs::ifs_positions>(over(tiles), bands, outer, inner, coordinates);
}

void IfsExpansion::colours(const View<Colour>& colours, std::int64_t first) const {
  const std::int64_t count = pieces_in(colours.size(), seed_vertices(), first);
  run<ifs::ifs_colours>(first, maps_.size(), reshaped(colours, {count, seed_vertices()}));
}

void IfsExpansion::triangles(const View<Triangle>& triangles, std::int64_t first) const {
  const std::int64_t count = pieces_in(triangles.size(), seed_triangles(), first);
  if ((first + count) * seed_vertices() > std::int64_t{1} << 32) {
    throw SizeError("IfsExpansion: a triangle cannot number " +
                    count_text(static_cast<double>(vertex_count())) + " vertices");
  }
  run<ifs::ifs_triangles>(first, level_, seed_vertices(), mirrors_, seed_triangles_,
                          reshaped(triangles, {count, seed_triangles()}));
}

}  // namespace rill
