#pragma once

#include "support/files.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <nlohmann/json.hpp>

namespace rill::test {

struct Outcome {
  int status;
  std::string out, errors;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
  bool says(std::string_view text) const { return errors.contains(text); }
  std::int64_t lines_said() const { return std::ranges::count(errors, '\n'); }
};

/// Runs the program that was built beside the tests.
class Shell {
 public:
  static std::string program() {
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename("rill");
  }

  /// `before` is shell text that goes in front of the program. `arguments` may redirect stdout.
  Outcome rill(std::string_view arguments, std::string_view before = "") const {
    const std::string line =
        fmt::format("{} '{}' >'{}' 2>'{}' {}", before, program(), (folder_ / "out").string(),
                    (folder_ / "errors").string(), arguments);
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read_bytes(folder_ / "out"), read_bytes(folder_ / "errors")};
  }

  Outcome subdivide(std::string_view name, std::string_view options = "") const {
    return rill(
        fmt::format("subdivide tests/cases/{}.ply -o '{}' {}", name, output().string(), options));
  }

  std::filesystem::path output() const { return folder_ / "smooth.ply"; }

 private:
  TemporaryFolder folder_;
};

}  // namespace rill::test
