#include <rill/models/formats/endings.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/models/printable.hpp>

namespace rill {

std::optional<MeshFormat> formats::format_of_ending(const std::filesystem::path& path) {
  const std::string ending = path.extension();
  if (matches(ending, ".ply")) return MeshFormat::ply;
  if (matches(ending, ".obj")) return MeshFormat::obj;
  if (matches(ending, ".stl")) return MeshFormat::stl;
  if (matches(ending, ".off")) return MeshFormat::off;
  return std::nullopt;
}

std::string_view format_name(MeshFormat format) {
  constexpr std::array names{"binary PLY", "big-endian PLY", "ASCII PLY", "OBJ",
                             "binary STL", "ASCII STL",      "OFF",       "BrookGPU text"};
  return names.at(static_cast<std::size_t>(format));
}

MeshFormat output_format(const std::filesystem::path& path, bool prefers_ascii) {
  const std::string ending = path.extension();
  for (const char* other :
       {".3dm", ".3ds", ".3mf", ".abc",  ".amf", ".blend", ".bz2",  ".dae",  ".drc",
        ".dxf", ".fbx", ".glb", ".gltf", ".gz",  ".iges",  ".igs",  ".jpeg", ".jpg",
        ".msh", ".png", ".ppm", ".step", ".stp", ".usd",   ".usda", ".usdc", ".usdz",
        ".vtk", ".vtp", ".vtu", ".wrl",  ".x3d", ".xz",    ".zip",  ".zst"}) {
    if (!formats::matches(ending, other)) continue;
    throw ArgumentError(printable(fmt::format(
        "{}: cannot write a mesh as {}; use .ply, .obj, .stl or .off", path.native(), ending)));
  }
  const MeshFormat format = formats::format_of_ending(path).value_or(MeshFormat::ply);
  if (prefers_ascii && format == MeshFormat::ply) return MeshFormat::ply_ascii;
  return prefers_ascii && format == MeshFormat::stl ? MeshFormat::stl_ascii : format;
}

}  // namespace rill
