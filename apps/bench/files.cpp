#include "files.hpp"

#include "timing.hpp"

#include <rill/models/mesh_file.hpp>
#include <rill/models/output_file.hpp>
#include <rill/runtime/context.hpp>

#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>

namespace rill::bench {
namespace {

struct ScratchFile {
  std::filesystem::path path;

  explicit ScratchFile(std::string_view ending)
      : path(std::filesystem::temp_directory_path() /
             fmt::format("rill-bench-{}{}", getpid(), ending)) {}
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { unlink(path.c_str()); }
};

// From a buffer that stays in the cache, so this is the kernel's share alone.
void write_bare(const std::filesystem::path& path, std::size_t size) {
  const std::string buffer(1 << 20, 'x');
  OutputFile file(path);
  for (std::size_t at = 0; at < size; at += buffer.size())
    file.write(std::string_view(buffer).substr(0, size - at));
  file.commit();
}

std::size_t triangles_by_assimp(const std::filesystem::path& path) {
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(path, 0);
  if (scene == nullptr) throw Error(fmt::format("assimp: {}", importer.GetErrorString()));
  std::size_t count = 0;
  for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) count += part->mNumFaces;
  return count;
}

void time_format(const Mesh& mesh, MeshFormat format, std::string_view ending) {
  const ScratchFile file(ending);
  const auto require_all = [&](std::size_t triangles) {
    if (triangles == mesh.triangles.size()) return;
    throw Error(fmt::format("{} gave back {} triangles", format_name(format), triangles));
  };
  const auto ms = [](const Work& work) { return median_ms(work, Pages::fresh); };
  const double write_ms = ms([&] { write_mesh(file.path, mesh, format); });
  const double read_ms = ms([&] { require_all(read_mesh(file.path).mesh.triangles.size()); });
  const double assimp_ms = ms([&] { require_all(triangles_by_assimp(file.path)); });
  const std::size_t size = std::filesystem::file_size(file.path);
  const double bare_ms = ms([&] { write_bare(file.path, size); });
  fmt::print("  {:12}{:>9}{:10.1f}{:10.1f}{:7.1f} x{:10.1f}{:10.1f}\n", format_name(format),
             bytes_text(static_cast<double>(size)), read_ms, assimp_ms, assimp_ms / read_ms,
             write_ms, bare_ms);
}

}  // namespace

void time_files(const Mesh& mesh) {
  const ScopedContext scope{Context(Backend::cpu)};
  fmt::print("\nFiles of {} triangles, in ms\n  {:12}{:>9}{:>10}{:>10}{:9}{:>10}{:>10}\n",
             count_text(static_cast<double>(mesh.triangles.size())), "format", "size", "read",
             "assimp", "", "write", "bare");
  time_format(mesh, MeshFormat::ply, ".ply");
  time_format(mesh, MeshFormat::ply_ascii, ".ply");
  time_format(mesh, MeshFormat::obj, ".obj");
  time_format(mesh, MeshFormat::stl, ".stl");
  time_format(mesh, MeshFormat::stl_ascii, ".stl");
  time_format(mesh, MeshFormat::off, ".off");
}

}  // namespace rill::bench
