#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rill::test {

/// A file of tests/cases. The tests run in the root of the source tree.
std::filesystem::path case_file(std::string_view name);

/// Whether RILL_TEST_DATA names the folder of third-party data. A test that needs it is declared
/// with `* doctest::skip(!has_data())`.
bool has_data();
std::filesystem::path data_file(std::string_view name);

std::string read_bytes(const std::filesystem::path& path);

/// An empty folder that is removed, with what it then holds, at the end of the scope.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  /// Makes a file in the folder and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace rill::test
