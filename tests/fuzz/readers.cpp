// Feeds libFuzzer's inputs to the reader that RILL_FUZZ names by a file's ending. A reader may
// throw rill::Error, and must otherwise give a sound result.

#include <rill/models/fractal/location_file.hpp>
#include <rill/models/grey_picture.hpp>
#include <rill/models/ifs.hpp>
#include <rill/models/mesh_file.hpp>
#include <rill/models/printable.hpp>
#include <rill/models/sheet.hpp>

#include <unistd.h>

#include <fstream>

namespace rill {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

void check_mesh(const Mesh& mesh) {
  for (const Triangle corners : mesh.triangles) {
    require(std::max({corners.x, corners.y, corners.z}) < mesh.vertex_count());
  }
  for (const Attribute& each : mesh.vertex_attributes) require(each.size() == mesh.vertex_count());
  for (const Attribute& each : mesh.face_attributes) require(each.size() == mesh.triangles.size());
}

// No name or comment may be written so that it passes for data. STL is left out, since it has none.
void check_rewriting(const Mesh& mesh, const std::filesystem::path& path) {
  using enum MeshFormat;
  constexpr std::array formats{std::pair{ply, ".ply"}, std::pair{ply_ascii, ".ply"},
                               std::pair{obj, ".obj"}, std::pair{off, ".off"}};
  const auto [format, ending] = formats.at(file_size(path) % formats.size());
  const std::filesystem::path copy = path.native() + ending;
  write_mesh(copy, mesh, format);
  try {
    const Mesh again = read_mesh(copy).mesh;
    require(again.vertex_count() == mesh.vertex_count() && again.triangles == mesh.triangles);
  } catch (const Error&) {
    std::abort();
  }
  remove(copy);
}

void read_and_check(const std::filesystem::path& path) {
  if (path.extension() == ".ifs") {
    for (const IfsEntry& entry : read_ifs(path)) require(!entry.make().maps.empty());
  } else if (path.extension() == ".kfr") {
    const Location location = read_location(path, {4, 3}).location;
    require(location.limit() > 0 && Decimal(location.centre.re.text()) == location.centre.re);
  } else if (path.extension() == ".csv") {
    const Sheet sheet = read_csv(path);
    for (const SheetColumn& each : sheet.series)
      require(each.values.size() == sheet.x.values.size());
  } else if (path.extension() == ".pgm") {
    require(read_grey_picture(path).size == read_picture(path).size);
  } else {
    const Mesh mesh = read_mesh(path).mesh;
    check_mesh(mesh);
    check_rewriting(mesh, path);
  }
}

}  // namespace
}  // namespace rill

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  const char* ending = std::getenv("RILL_FUZZ");
  const std::filesystem::path path =
      "/dev/shm/rill-fuzz-" + std::to_string(getpid()) + "." + (ending != nullptr ? ending : "ply");
  std::ofstream(path).write(reinterpret_cast<const char*>(bytes),
                            static_cast<std::streamsize>(count));
  try {
    rill::read_and_check(path);
  } catch (const rill::Error& error) {
    rill::require(rill::printable(error.what()) == error.what());
  }
  remove(path);
  return 0;
}
