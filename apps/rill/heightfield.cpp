#include "heightfield.hpp"

#include "scene_file.hpp"

#include <rill/models/output_file.hpp>

#include <fmt/format.h>

namespace rill::app {

std::optional<GreyPicture> picture_of(const HeightfieldJob& job) {
  if (!job.output.empty()) check_writable(job.output);
  return job.image.empty() ? std::nullopt : std::optional(read_grey_picture(job.image));
}

Workload workload_of(const std::optional<GreyPicture>& picture) {
  const double pixels = picture ? 1.0 * picture->size.x * picture->size.y : 0;
  return {pixels / 150e6, 36 * pixels};
}

std::string describe(const Shape& grid) {
  return fmt::format("{} x {} vertices, {}", grid.x, grid.y,
                     counted(triangle_shape(grid).size(), "triangle", "triangles"));
}

nlohmann::ordered_json facts_of(const Shape& grid) {
  return {{"columns", grid.x},
          {"rows", grid.y},
          {"vertices", grid.size()},
          {"triangles", triangle_shape(grid).size()}};
}

Report run_heightfield(const HeightfieldJob& job, BackendChoice backend) {
  if (!job.mesh_format) return show_heightfield(job, backend);
  const std::optional<GreyPicture> picture = picture_of(job);
  const ScopedContext scope(choose_context(backend, workload_of(picture)));
  const GridSurface surface =
      picture ? height_surface(upload(*picture), job.options)
              : wave_surface({wave_side, wave_side}, job.time, job.options.scale);
  return write_scene(job, describe(surface.grid), facts_of(surface.grid),
                     [&, format = *job.mesh_format](const Progress& progress) {
                       write_surface(job.output, surface, format, job.normals, progress);
                     });
}

}  // namespace rill::app
