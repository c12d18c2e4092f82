#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <system_error>

namespace rill::test {

namespace fs = std::filesystem;

fs::path case_file(std::string_view name) { return fs::path("tests/cases") / name; }

bool has_data() {
  const char* folder = std::getenv("RILL_TEST_DATA");
  return folder != nullptr && *folder != '\0';
}

fs::path data_file(std::string_view name) { return fs::path(std::getenv("RILL_TEST_DATA")) / name; }

std::string read_bytes(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), path);
  return {std::istreambuf_iterator<char>(file), {}};
}

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::temp_directory_path() / "rill-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

}  // namespace rill::test
