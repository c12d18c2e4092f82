#pragma once

// The textures and material libraries that a mesh file names, relative to its own folder.

#include <rill/models/mesh.hpp>

#include <filesystem>
#include <optional>

namespace rill {

/// What a name leads to from `folder`. One that was written on another machine is looked for in the
/// folder itself.
std::optional<std::filesystem::path> find_linked_file(const std::filesystem::path& folder,
                                                      std::string name);

/// One for each material library. An mtllib line is one name that may have blanks in it or, if only
/// its words lead to files, several.
std::vector<std::string> material_names(const Annotations& annotations,
                                        const std::filesystem::path& folder);

/// Rewrites the names in the annotations of the file `from`, so that they lead to the same files
/// from the file `to`. Names stay as they are if they are a file's absolute path or lead nowhere,
/// and all do if `to` is in the same folder or is no regular file.
void relink_files(Annotations& annotations, const std::filesystem::path& from,
                  const std::filesystem::path& to);

}  // namespace rill
