#include "models.hpp"
#include "suites.hpp"

#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/models/output_file.hpp>

#include <assimp/scene.h>
#include <fmt/format.h>
#include <unistd.h>

#include <assimp/Importer.hpp>

namespace rill::bench {
namespace {

double triangles_by_assimp(const std::filesystem::path& path) {
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(path, 0);
  if (scene == nullptr) throw Error(fmt::format("assimp: {}", importer.GetErrorString()));
  double count = 0;
  for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) count += part->mNumFaces;
  return count;
}

void time_format(Row& row, const Mesh& cage, MeshFormat format, std::string_view ending,
                 bool reads) {
  const ScopedContext on_cpu(Backend::cpu);
  const Mesh mesh = subdivide(cage, {Uniform{1}}).mesh;
  const ScratchFile file(ending);
  const auto write = [&] { write_mesh(file.path, mesh, format); };
  const auto area = [&] { return area_of(read_mesh(file.path).mesh); };
  row.takes_fresh_pages = true;
  write();
  if (reads) {
    row.rill("file to host", [&] { read_mesh(file.path); }, area);
    row.peer("assimp", [&] {
      if (triangles_by_assimp(file.path) != static_cast<double>(mesh.triangles.size())) {
        throw Error("assimp finds another number of triangles");
      }
    });
  } else {
    row.rill("host to file", write, area);
    row.floor([&] { file.write_bare(); });
  }
  row.expect(area_of(mesh), 0);
}

}  // namespace

ScratchFile::ScratchFile(std::string_view ending)
    : path(fmt::format("/dev/shm/rill-bench-{}{}", getpid(), ending)) {}

ScratchFile::~ScratchFile() { unlink(path.c_str()); }

void ScratchFile::write_bare() const {
  const std::size_t size = std::filesystem::file_size(path);
  static const std::string buffer(1 << 20, 'x');
  OutputFile file(path);
  for (std::size_t at = 0; at < size; at += buffer.size()) {
    file.write(std::string_view(buffer).substr(0, size - at));
  }
  file.commit();
}

void time_files(Results& results, Models& models) {
  for (const auto& each : {std::pair{MeshFormat::ply, ".ply"},
                           {MeshFormat::ply_ascii, ".ply"},
                           {MeshFormat::obj, ".obj"},
                           {MeshFormat::stl, ".stl"},
                           {MeshFormat::stl_ascii, ".stl"},
                           {MeshFormat::off, ".off"}}) {
    for (const bool reads : {true, false}) {
      results.row(fmt::format("file: {} {}, {} at level 1", reads ? "read" : "write",
                              format_name(each.first), models.large),
                  [&](Row& row) {
                    time_format(row, models[models.large], each.first, each.second, reads);
                  });
    }
  }
}

}  // namespace rill::bench
