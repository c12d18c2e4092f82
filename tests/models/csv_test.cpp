#include "support/files.hpp"

#include <rill/models/sheet.hpp>
#include <rill/runtime/error.hpp>

#include <doctest/doctest.h>
#include <fmt/ranges.h>

namespace rill::csv {
namespace {

Sheet sheet_of(std::string_view text, const CsvOptions& options = {}) {
  return read_csv(test::TemporaryFolder().write("a.csv", text), options);
}

/// Each column's name and values.
std::string columns_of(std::string_view text, const CsvOptions& options = {}) {
  const Sheet sheet = sheet_of(text, options);
  std::string all = fmt::format("{} {}", sheet.x.name, sheet.x.values);
  for (const SheetColumn& each : sheet.series) all += fmt::format(" {} {}", each.name, each.values);
  return all;
}

TEST_CASE("csv: a table reads the same however it is saved") {
  for (const char* text : {
           "t,a,b\n0,1.5,\n0.5,-2,1234.25\n",
           "\xef\xbb\xbft,a,b\r\n0,1.5,\r\n0.5,-2,1234.25",
           "t,a,b\r0,1.5\r\r0.5,-2e0,+1234.25\r",
           "t;a;b\n0;1,5;\n0,5;-2;1234,25\n;;\n",
           "t;a;b;\n0;1,5;#DIV/0!;\n0,5;−2;1.234,25 €;\n",
           "sep=;\nt;a;b\n0;1,5 %;n/a\n0,5;-2;1\u00a0234,25\n",
           "t\ta\tb\n0\t1.5\t\n0.5\t-2\t1234.25\n",
           "t\ta\tb\n0\t1,5\tNaN\n0,5\t-2\t1234,25\n",
           "t , a, b\n0, 1.5, NA\n  \n.5, -$2.00, \"$1,234.25\"\n",
           "\"t\",\"a\",\"b\"\n\"0\",\"1,5\",\"\"\n\"0,5\",\"-2\",\"1234,25\"\n",
           "Trial 3,,\n,,\nt,a,b\n0,1.5,\n0.5,-2,1234.25\n",
           "Trial 3\nSaved,2024\nBy,\"A,\nB\"\n\nt;a;b\n0;1,5;\n0,5;-2;1234,25\n",
           "t,a,remark,b\n0,1.5,\"5\"\" disk\",\n0.5,-2,fine,1234.25\n,-0.5,,1234.25\n",
       }) {
    CAPTURE(text);
    CHECK(columns_of(text) == "t [0, 0.5] a [1.5, -2] b [nan, 1234.25]");
  }
}

TEST_CASE("csv: headings") {
  CHECK(columns_of("1,2\n3,4\n") == " [1, 3] column 2 [2, 4]");
  CHECK(columns_of("\ta\tb\n1\t\t3\n2\t4\t5\n") == " [1, 2] a [nan, 4] b [3, 5]");
  CHECK(columns_of("t,v\ns,m/s\n1,2\n") == "t (s) [1] v (m/s) [2]");
  CHECK(columns_of("nm,400,500\n1,2,3\n2,4,5\n") == "nm [1, 2] 400 [2, 4] 500 [3, 5]");
  CHECK(columns_of("land,2019,2020\nA,2,3\nB,4,5\n") == "land [0, 1] 2019 [2, 4] 2020 [3, 5]");
  CHECK(columns_of("v\nNA\n1.5\n\n3\n") == "row [1, 2, 3, 4] v [nan, 1.5, nan, 3]");
  const Sheet sheet = sheet_of("Rain, by month\nmonth;mm;remark\nJan;;dry\nFeb;2;wet\n");
  CHECK(sheet.title == "Rain, by month");
  CHECK(sheet.x_meaning == Meaning::name);
  CHECK(sheet.x_names == std::vector<std::string>{"Jan", "Feb"});
  CHECK(sheet.notes.at(0).starts_with("line 3: column \"remark\" has \"dry\""));
}

TEST_CASE("csv: dates") {
  // From `date -u -d 2024-02-29 +%s`.
  constexpr double leap_day = 1709164800;
  for (const char* text :
       {"2024-02-29", "2024/2/29", "29.02.2024", "29 Feb 2024", "29-FEBRUARY-2024",
        "2024-02-29T00:00Z", "2024-02-29 05:30+05:30", "2024-02-28T23:00:00-0100"}) {
    CHECK_MESSAGE(parse_time(text) == leap_day, text);
  }
  CHECK(parse_time("2024-03") == leap_day + 86400);
  CHECK(parse_time("1969-12-31 23:59:59.25") == -0.75);
  for (const char* text : {"2023-02-29", "2024", "01/02/2024", "2024-02-29 1:00 PM", "1.2", ""}) {
    CHECK_FALSE_MESSAGE(parse_time(text), text);
  }
  CHECK(columns_of("day;v\n29.02.2024;1,5\n") == "day [1709164800] v [1.5]");
}

TEST_CASE("csv: dates with slashes are read only if the file shows their order") {
  const std::string february = "day [1706745600, 1709164800] v [1, 2]";
  CHECK(columns_of("day,v\n01/02/2024,1\n29/02/2024,2\n") == february);
  CHECK(columns_of("day,v\n01/02/2024,1\n,7\nNA,8\n29/02/2024,2\n") == february);
  CHECK(columns_of("day,v\n2/1/2024 0:00,1\n2/29/2024 0:00,2\n") == february);
  for (const char* text :
       {"day,v\n01/02/2024,1\n01/03/2024,2\n", "day,v\n13/02/2024,1\n02/14/2024,2\n"}) {
    CHECK(sheet_of(text).x_meaning == Meaning::name);
    CHECK(sheet_of(text).notes.at(0).ends_with("the rows are spaced evenly"));
  }
}

TEST_CASE("csv: what is wrong or in doubt is named, with its line") {
  const auto check = [](std::string_view text, const char* cause) {
    CHECK_THROWS_WITH_AS(sheet_of(text), doctest::Contains(cause), FileError);
  };
  check("", "is empty");
  check("t,a\n", "no row has numbers");
  check({"\xff\xfet\0,\0a\0", 8}, "not UTF-8");
  check("t,a\r\n0,1\r\n1,\x1b[2J\r\n", R"(line 3: column "a" has "\x1b[2J" where a number)");
  check("t,a\nabout 0,1\n1,2\n2,3\n", R"(line 2: column "t" has "about 0")");
  check("t,a\n0,1\n1,2\nTotal,3\n", R"(line 4: column "t" has "Total")");
  check("t,a\n2024-01-01,1\n2024-01-02,1\n2024-02-30,2\n", "\"2024-02-30\" where a date");
  check("t,a\n0,1,5\n1,2,5\n", "line 2: the row has 3 cells, but the table has 2");
  check("t,a\n0,1\n1,\"2\n2,3\n", "line 3: a quote opens");
  check("t;a\n0;1,5\n1;2.5\n", "the decimal mark is ','");
  check("t;a\n0;7\n1;1.234\n", "line 3: \"1.234\" may have decimals or thousands");
  check("t,a\n0,\"1,234\"\n", "--decimal");
  check("v\n1,5\n2,25\n", "--separator");

  CHECK(columns_of("t;a\n1;1.234\n", {.decimal_mark = ','}) == "t [1] a [1234]");
  CHECK(columns_of("t;a\n1;1.234\n2;0.125\n") == "t [1, 2] a [1.234, 0.125]");
  CHECK(columns_of("v\n1,5\n2,25\n", {.separator = ';'}) == "row [1, 2] v [1.5, 2.25]");
}

TEST_CASE("csv: wide tables") {
  const auto row = [](const char* cell, int count) {
    return fmt::format("{}\n", fmt::join(std::vector(count, cell), ","));
  };
  CHECK(sheet_of(row("1", 100'000)).series.size() == 99'999);
  CHECK_THROWS_WITH(sheet_of(row("1", 100'001)), doctest::Contains("the limit is 100,000"));

  const Sheet wordy = sheet_of("0,1," + row("a", 1000));
  REQUIRE(wordy.notes.size() == 11);
  CHECK(wordy.notes.back() == "line 1: left out 1000 columns in all");
}

TEST_CASE("csv: a file that is read in parts") {
  constexpr int rows = 120'000;
  std::string text = "t,remark,a\n";
  std::vector<double> expected;
  for (int row = 0; row < rows; ++row) {
    text += fmt::format("{},\"one\n1,2,3\nmore\",{}\n", row, expected.emplace_back(row / 8.0));
  }
  CHECK(sheet_of(text).series.at(0).values == expected);
  CHECK_THROWS_WITH(sheet_of(text + "1,,x\n"), doctest::Contains("line 360002"));
}

}  // namespace
}  // namespace rill::csv
