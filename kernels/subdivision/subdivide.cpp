#include <rill/kernels/subdivision/adaptive/adaptive.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/kernels/subdivision/uniform/uniform.hpp>
#include <rill/models/output_file.hpp>

namespace rill {

using namespace subdivision;

Subdivision subdivide(const Mesh& mesh, const SubdivideOptions& options) {
  const Surface surface = make_surface(mesh, options);
  const Attributes attributes(mesh, surface, options);
  return std::holds_alternative<Uniform>(options.refinement)
             ? subdivide_uniformly(surface, attributes, options)
             : subdivide_adaptively(surface, attributes, options);
}

SavedSubdivision subdivide_to_file(const Mesh& mesh, const SubdivideOptions& options,
                                   const std::filesystem::path& path, const OutputOptions& output) {
  const MeshFormat format = output.format ? *output.format : output_format(path);
  check_writable(path);
  if (std::holds_alternative<Uniform>(options.refinement)) {
    const Surface surface = make_surface(mesh, options);
    return write_uniformly(surface, Attributes(mesh, surface, options), options, path, format,
                           output);
  }

  const Subdivision result = subdivide(mesh, options);
  const auto start = std::chrono::steady_clock::now();
  write_mesh(path, result.mesh, format, output.progress);
  return {result, outline_of(result.mesh), std::chrono::steady_clock::now() - start};
}

}  // namespace rill
