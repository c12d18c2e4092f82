#include "support/seeds.hpp"

#include "support/sanitizer.hpp"

#include <cstdlib>
#include <string>

namespace rill::test {

std::pair<int, int> seed_range(int count) {
  const char* setting = std::getenv("RILL_TEST_SEEDS");
  if (setting == nullptr || *setting == '\0') return {1, is_sanitized ? (count + 3) / 4 : count};
  const std::string text = setting;
  const std::size_t dash = text.find('-');
  const int first = std::stoi(text);
  const int last = dash == std::string::npos ? first : std::stoi(text.substr(dash + 1));
  REQUIRE(first <= last);
  return {first, last};
}

}  // namespace rill::test
