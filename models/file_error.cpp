#include <rill/models/file_error.hpp>
#include <rill/models/printable.hpp>

#include <fmt/format.h>

#include <system_error>

namespace rill {

void throw_file_error(const std::filesystem::path& path, std::string_view message) {
  throw FileError(printable(fmt::format("{}: {}", path.native(), message)));
}

void throw_cannot(std::string_view action, const std::filesystem::path& path, int error) {
  throw_file_error(path,
                   fmt::format("cannot {}: {}", action, std::generic_category().message(error)));
}

}  // namespace rill
