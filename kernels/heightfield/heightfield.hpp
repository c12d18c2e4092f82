#pragma once

// Surfaces over a grid, whose columns follow x and whose rows follow z. Each call fills a view that
// has the grid's columns and any run of its rows, from `first_row` on. The bits do not depend on
// the run or on the back end. Other shapes throw ArgumentError.

#include <rill/kernels/heightfield/options.hpp>
#include <rill/models/grey_picture.hpp>
#include <rill/models/mesh_file.hpp>
#include <rill/models/picture.hpp>
#include <rill/streams/stream.hpp>

namespace rill {

/// Rows and columns of grey in a context's memory, with no gaps.
struct GreyView {
  std::variant<View<const std::uint8_t>, View<const std::uint16_t>> levels;
  int white = levels.index() == 0 ? 255 : 65535;

  Shape shape() const {
    return std::visit([](const auto& view) { return view.shape(); }, levels);
  }
};

/// Copies a picture to the current context.
GreyView upload(const GreyPicture& picture);

/// A copy with every `step`th row and column, or about that if the step does not divide them.
GreyView thinned(const GreyView& grey, int step);

/// Pixel (x, y) of W by H becomes (2x / W - 1, scale grey / white, 2y / H - 1).
void height_field(const GreyView& grey, const HeightOptions& options,
                  const View<glm::vec3>& positions, std::int64_t first_row = 0);
void height_field(const GreyView& grey, const HeightOptions& options,
                  const View<PaddedVec3>& positions, std::int64_t first_row = 0);

/// On the same x and z, the height scale sin(4x + time) cos(4z + time) / 2.
void wave_field(const Shape& grid, double time, float scale, const View<glm::vec3>& positions,
                std::int64_t first_row = 0);

/// Unit normals that point up, from the slopes between each position's neighbours.
void grid_normals(const View<const glm::vec3>& positions, const View<glm::vec3>& normals);

/// A map's tints, from sea at the height `low` to snow at `high`.
void height_colours(const View<const glm::vec3>& positions, float low, float high,
                    const View<Colour>& colours);

/// The rows and columns of a grid's triangles: two for each cell.
Shape triangle_shape(const Shape& grid);

/// They face up. Throws SizeError past 2^32 vertices.
void grid_triangles(const Shape& grid, const View<Triangle>& triangles, std::int64_t first_row = 0);

/// Any such surface.
struct GridSurface {
  Shape grid;
  std::function<void(const View<glm::vec3>& positions, std::int64_t first_row)> fill;
};

GridSurface height_surface(const GreyView& grey, const HeightOptions& options);
GridSurface wave_surface(const Shape& grid, double time, float scale);

/// Computes it in the current context and writes it, a few rows at a time. Throws as a MeshWriter
/// does.
void write_surface(const std::filesystem::path& path, const GridSurface& surface, MeshFormat format,
                   bool has_normals = false, const Progress& progress = nullptr);

}  // namespace rill
