#include <rill/models/printable.hpp>

#include <doctest/doctest.h>

namespace rill::test {
namespace {

TEST_CASE("printable: text in any script is unchanged") {
  for (const std::string text : {"", R"(C:\a "b".png)", "Größe", "模型", "\U0010ffff"})
    CHECK(printable(text) == text);
}

TEST_CASE("printable: control characters are escaped") {
  CHECK(printable(std::string("a\0\n\x1b\x7f", 5)) == R"(a\x00\x0a\x1b\x7f)");
  CHECK(printable("\xc2\x9b") == R"(\xc2\x9b)");
  CHECK(printable("\u2028") == R"(\xe2\x80\xa8)");
  CHECK(printable(std::string("\xe2\x80") + '\xae') == R"(\xe2\x80\xae)");  // right to left
}

TEST_CASE("printable: what is not UTF-8 is escaped") {
  CHECK(printable("caf\xe9 noir") == R"(caf\xe9 noir)");
  CHECK(printable("\x80\xe6\xa8") == R"(\x80\xe6\xa8)");          // stray, then cut short
  CHECK(printable("\xe0\x80\xaf") == R"(\xe0\x80\xaf)");          // overlong
  CHECK(printable("\xed\xa0\x80") == R"(\xed\xa0\x80)");          // a surrogate
  CHECK(printable("\xf4\x90\x80\x80") == R"(\xf4\x90\x80\x80)");  // past the last code point
}

}  // namespace
}  // namespace rill::test
