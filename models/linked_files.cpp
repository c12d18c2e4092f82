#include <rill/models/linked_files.hpp>
#include <rill/models/output_file.hpp>

#include <ranges>
#include <sstream>

namespace rill {
namespace {

namespace fs = std::filesystem;

// With links resolved, since that is how the system takes a "..".
fs::path real_folder_of(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(fs::absolute(path, ignored).parent_path(), ignored);
}

std::string relinked(const std::string& name, const fs::path& from, const fs::path& to) {
  const std::optional<fs::path> file = find_linked_file(from, name);
  if (!file || *file == name) return name;
  return (real_folder_of(*file) / file->filename()).lexically_relative(to);
}

}  // namespace

std::optional<fs::path> find_linked_file(const fs::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  for (const fs::path& path : {folder / name, folder / fs::path(name).filename()}) {
    if (std::error_code ignored; is_regular_file(path, ignored)) return path;
  }
  return std::nullopt;
}

std::vector<std::string> material_names(const Annotations& annotations, const fs::path& folder) {
  const auto is_found = [&](const std::string& name) {
    return find_linked_file(folder, name).has_value();
  };
  std::vector<std::string> names;
  for (const std::string& line : annotations.material_files) {
    std::istringstream text(line);
    const auto words = std::views::istream<std::string>(text) | std::ranges::to<std::vector>();
    if (!is_found(line) && std::ranges::any_of(words, is_found)) {
      names.append_range(words);
    } else {
      names.push_back(line);
    }
  }
  return names;
}

void relink_files(Annotations& annotations, const fs::path& from, const fs::path& to) {
  const fs::path source = real_folder_of(from);
  const fs::path target = real_folder_of(to);
  if (source == target || target.empty() || is_written_directly(to)) return;
  std::vector<std::string> libraries = material_names(annotations, source);
  for (std::string& name : annotations.texture_files) name = relinked(name, source, target);
  for (std::string& name : libraries) name = relinked(name, source, target);
  annotations.material_files = std::move(libraries);
}

}  // namespace rill
