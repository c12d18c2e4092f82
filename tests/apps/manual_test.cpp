#include "support/files.hpp"

#include <doctest/doctest.h>

#include <sstream>
#include <vector>

using namespace rill::test;

namespace {

/// Each line without its indentation, and after a line break.
std::string unindented(const std::string& text) {
  std::string result;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines >> std::ws, line);) result += '\n' + line;
  return result + '\n';
}

std::vector<std::string> code_blocks(const std::string& page, const std::string& language) {
  const std::string text = read_bytes(page);
  const std::string fence = "```" + language + '\n';
  std::vector<std::string> blocks;
  for (auto at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
    at += fence.size();
    blocks.push_back(unindented(text.substr(at, text.find("```", at) - at)));
  }
  return blocks;
}

void check_quotes(const std::string& page, const std::string& language, const std::string& folder) {
  std::string files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files += unindented(read_bytes(entry));
  }
  const std::vector<std::string> blocks = code_blocks(page, language);
  CHECK(!blocks.empty());
  for (const std::string& block : blocks) {
    CHECK_MESSAGE(files.contains(block), "no file in ", folder, " has:", block);
  }
}

}  // namespace

TEST_CASE("manual: the tutorial's code is that of the examples") {
  check_quotes("docs/tutorial.md", "cpp", "apps/examples");
}

TEST_CASE("manual: the CMake code is that of the projects that test the package") {
  check_quotes("docs/tutorial.md", "cmake", "tests/package");
  check_quotes("docs/installing.md", "cmake", "tests/package");
}
