#pragma once

#include <rill/models/mesh_file.hpp>

#include <optional>

namespace rill::formats {

/// The format that a name's ending stands for, in any letter case: the binary one of two.
std::optional<MeshFormat> format_of_ending(const std::filesystem::path& path);

}  // namespace rill::formats
