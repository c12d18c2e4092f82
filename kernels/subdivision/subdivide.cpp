#include <rill/kernels/subdivision/room.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/kernels/subdivision/subdivider.hpp>
#include <rill/kernels/subdivision/uniform/uniform.hpp>
#include <rill/models/output_file.hpp>

namespace rill {

using namespace subdivision;

Subdivision subdivide(const Mesh& mesh, const SubdivideOptions& options) {
  validate(options.refinement);
  const Subdivider subdivider(mesh, options);
  const auto* uniform = std::get_if<Uniform>(&options.refinement);
  if (uniform != nullptr && !options.check && Context::current().backend() != Backend::cpu) {
    const MeshOutline outline = subdivider.outline(*uniform);
    const ScopedContext on_host(Backend::cpu);
    require_room({static_cast<double>(outline.triangles), 0, 0, outline.bytes(), true});
  }
  StreamSubdivision result = subdivider.refine(options.refinement);
  return {result, std::move(result.mesh).to_host(result.outline),
          std::move(result.input_faces).to_array(), std::move(result.marks).to_array()};
}

SavedSubdivision subdivide_to_file(const Mesh& mesh, const SubdivideOptions& options,
                                   const std::filesystem::path& path, const OutputOptions& output) {
  validate(options.refinement);
  const MeshFormat format = output.format ? *output.format : output_format(path);
  check_writable(path);
  if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) {
    const Prepared prepared(mesh, options);
    return UniformJob(prepared, *uniform).write(path, format, output);
  }

  const Subdivision result = subdivide(mesh, options);
  const auto start = std::chrono::steady_clock::now();
  write_mesh(path, result.mesh, format, output.progress);
  return {result, std::chrono::steady_clock::now() - start};
}

}  // namespace rill
