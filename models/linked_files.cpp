#include <rill/models/linked_files.hpp>
#include <rill/models/output_file.hpp>

#include <sstream>

namespace rill {
namespace {

namespace fs = std::filesystem;

// With links resolved, since that is how the system takes a "..".
fs::path real_folder_of(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(fs::absolute(path, ignored).parent_path(), ignored);
}

std::optional<std::string> relinked(const std::string& name, const fs::path& from,
                                    const fs::path& to) {
  const std::optional<fs::path> file = find_linked_file(from, name);
  if (!file) return std::nullopt;
  if (*file == name) return name;
  return (real_folder_of(*file) / file->filename()).lexically_relative(to);
}

// An mtllib line is one name that may have blanks in it, or several names.
std::string relinked_line(const std::string& line, const fs::path& from, const fs::path& to) {
  if (const std::optional<std::string> whole = relinked(line, from, to)) return *whole;
  std::istringstream names(line);
  std::string result;
  for (std::string name; names >> name;) {
    const std::optional<std::string> each = relinked(name, from, to);
    if (!each) return line;
    result.append(result.empty() ? "" : " ").append(*each);
  }
  return result;
}

}  // namespace

std::optional<fs::path> find_linked_file(const fs::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  for (const fs::path& path : {folder / name, folder / fs::path(name).filename()}) {
    if (std::error_code ignored; is_regular_file(path, ignored)) return path;
  }
  return std::nullopt;
}

void relink_files(Annotations& annotations, const fs::path& from, const fs::path& to) {
  const fs::path source = real_folder_of(from);
  const fs::path target = real_folder_of(to);
  if (source == target || target.empty() || is_written_directly(to)) return;
  for (std::string& name : annotations.texture_files)
    name = relinked(name, source, target).value_or(name);
  for (std::string& line : annotations.material_files) line = relinked_line(line, source, target);
}

}  // namespace rill
