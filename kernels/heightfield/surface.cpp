#include <rill/kernels/heightfield/heightfield.hpp>

namespace rill {

GreyView upload(const GreyPicture& picture) {
  return std::visit(
      [&]<class Level>(const Array<Level>& levels) {
        Stream<Level> stream(picture.size.y, picture.size.x);
        streamRead(stream, levels);
        return GreyView{View<const Level>(stream), picture.white};
      },
      picture.levels);
}

Shape triangle_shape(const Shape& grid) {
  return {std::max<std::int64_t>(grid.y - 1, 0), 2 * std::max<std::int64_t>(grid.x - 1, 0)};
}

GridSurface height_surface(const GreyView& grey, const HeightOptions& options) {
  return {grey.shape(), [=](const View<glm::vec3>& positions, std::int64_t first_row) {
            height_field(grey, options, positions, first_row);
          }};
}

GridSurface wave_surface(const Shape& grid, double time, float scale) {
  return {grid, std::bind_front(wave_field, grid, time, scale)};
}

void write_surface(const std::filesystem::path& path, const GridSurface& surface, MeshFormat format,
                   bool has_normals, const Progress& progress) {
  const Shape& grid = surface.grid;
  const Shape cells = triangle_shape(grid);
  MeshWriter writer(path, {{}, grid.size(), cells.size(), has_normals}, format, progress);
  const std::int64_t band = 8 * (1 + (1 << 16) / (grid.x + 1));

  for (std::int64_t first = 0; first < grid.y; first += band) {
    // Normals need a row more on each side.
    const std::int64_t last = std::min(first + band, grid.y);
    const std::int64_t above = has_normals && first > 0 ? 1 : 0;
    const std::int64_t below = has_normals && last < grid.y ? 1 : 0;
    const auto own_rows = [&](const Stream<glm::vec3>& values) {
      Array<glm::vec3> host((last - first) * grid.x);
      streamWrite(values.domain({above, 0}, {above + last - first, grid.x}), host);
      return host;
    };
    Stream<glm::vec3> positions(above + last - first + below, grid.x);
    surface.fill(positions, first - above);
    Mesh piece{own_rows(positions), {}};
    if (has_normals) {
      Stream<glm::vec3> normals(positions.shape());
      grid_normals(positions, normals);
      piece.normals = own_rows(normals);
    }
    writer.write_vertices(piece);
  }
  for (std::int64_t first = 0; first < cells.y; first += band) {
    Stream<Triangle> triangles(std::min(band, cells.y - first), cells.x);
    grid_triangles(grid, triangles, first);
    writer.write_triangles({{}, std::move(triangles).to_array()});
  }
  writer.commit();
}

}  // namespace rill
