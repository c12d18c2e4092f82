#include <rill/models/csv/cells.hpp>
#include <rill/models/csv/layout.hpp>
#include <rill/models/csv/rows.hpp>
#include <rill/models/file_error.hpp>
#include <rill/models/formats/reading.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/models/input_file.hpp>
#include <rill/runtime/parallel.hpp>

#include <numeric>
#include <ranges>

namespace rill {
namespace csv {
namespace {

using formats::Problem;

/// One column's cells in a part of the file.
struct Cells {
  std::vector<double> values;
  std::int64_t numbers = 0, words = 0;
  std::optional<Problem> first_word;
};

/// Some rows, which one thread reads.
struct Part {
  std::size_t begin, end;
  std::vector<Cells> columns = {};
  std::vector<std::string> x_names = {};
  std::vector<std::size_t> rows_without_x = {};
  std::optional<Problem> fault = {};
};

std::string column_name(const Layout& layout, std::size_t at) {
  return "column " +
         (layout.names[at].empty() ? std::to_string(at + 1) : formats::excerpt(layout.names[at]));
}

/// Cuts after line ends that are outside quotes.
std::vector<Part> cut_into_parts(std::string_view text, std::size_t begin) {
  constexpr std::size_t part_bytes = 1 << 20;
  std::vector<Part> parts;
  std::int64_t quotes = 0;
  for (std::size_t end = begin; end < text.size();) {
    const std::size_t from = end;
    end = std::min(text.find('\n', from + part_bytes), text.size() - 1) + 1;
    quotes += std::ranges::count(text.substr(from, end - from), '"');
    if (quotes % 2 == 0 || end == text.size()) parts.push_back({std::exchange(begin, end), end});
  }
  return parts;
}

/// Returns whether the row has an x.
bool read_x(const Rows& row, const Layout& layout, Part& part) {
  const std::string_view cell = row.cells()[0];
  if (layout.x_meaning == Meaning::name) {
    part.x_names.emplace_back(cell);
    return true;
  }
  const bool is_time = layout.x_meaning == Meaning::time;
  const std::optional<double> x =
      is_time ? time_in(cell, layout.day_order) : number_in(cell, layout.mark);
  if (x && std::isfinite(*x)) {
    part.columns[0].values.push_back(*x);
    return true;
  }
  if (std::isfinite(number_in(cell, layout.mark).value_or(0))) {
    throw Problem{row.offset(),
                  fmt::format("{} has {} where a {} should be", column_name(layout, 0),
                              formats::excerpt(cell), is_time ? "date" : "number")};
  }
  part.rows_without_x.push_back(row.offset());
  return false;
}

void read_value(const Rows& row, std::size_t at, const Layout& layout, Cells& column) {
  const std::string_view cell = at < row.cells().size() ? row.cells()[at] : "";
  const std::optional<double> value = number_in(cell, layout.mark);
  column.values.push_back(value.value_or(NAN));
  if (value) {
    column.numbers += std::isfinite(*value) ? 1 : 0;
  } else if (column.words++ == 0) {
    const bool has_other_mark = number_in(cell, layout.mark == '.' ? ',' : '.').has_value();
    column.first_word = {
        row.offset(),
        fmt::format("{} has {} where a number should be{}", column_name(layout, at),
                    formats::excerpt(cell),
                    has_other_mark ? fmt::format("; the decimal mark is '{}'", layout.mark) : "")};
  }
}

void read_part(std::string_view text, const Layout& layout, Part& part) {
  const std::size_t width = layout.names.size();
  part.columns.resize(width);
  std::size_t filled_in = 0;
  for (Rows row(text.substr(0, part.end), part.begin, layout.separator); row.next();) {
    const std::size_t filled = filled_width(row.cells());
    if (filled > width) {
      throw Problem{row.offset(), fmt::format("the row has {} cells, but the table has {} {}",
                                              filled, width, width == 1 ? "column" : "columns")};
    }
    // In a single column, a blank line is an empty cell.
    if (layout.has_x && (filled == 0 || !read_x(row, layout, part))) continue;
    // Short rows are filled out, which must not take memory out of all proportion to the file.
    filled_in += width - std::min(width, row.cells().size());
    if (filled_in > 10'000'000 + 16 * (row.offset() - part.begin)) {
      throw Problem{row.offset(),
                    fmt::format("too many rows lack nearly all of the table's {} columns", width)};
    }
    for (std::size_t at = layout.has_x ? 1 : 0; at < width; ++at) {
      read_value(row, at, layout, part.columns[at]);
    }
  }
}

Cells gather_column(std::vector<Part>& parts, std::size_t at) {
  Cells all;
  std::size_t count = 0;
  for (const Part& part : parts) count += part.columns[at].values.size();
  all.values.reserve(count);
  for (Part& part : parts) {
    const Cells own = std::move(part.columns[at]);
    all.values.insert(all.values.end(), own.values.begin(), own.values.end());
    all.numbers += own.numbers;
    all.words += own.words;
    if (!all.first_word) all.first_word = own.first_word;
  }
  return all;
}

/// A column that is mostly words is left out. A word among numbers is a mistake.
void gather_series(std::vector<Part>& parts, Layout& layout, Sheet& sheet) {
  std::optional<Problem> first_word;
  constexpr int most_named = 10;
  int left_out = 0;
  const auto leave_out = [&](Problem note) {
    if (++left_out <= most_named) layout.notes.push_back(std::move(note));
  };
  for (std::size_t at = layout.has_x ? 1 : 0; at < layout.names.size(); ++at) {
    Cells cells = gather_column(parts, at);
    const std::string& name = layout.names[at];
    if (cells.first_word) {
      if (cells.words <= cells.numbers) throw Problem(*cells.first_word);
      if (!first_word) first_word = cells.first_word;
      leave_out({cells.first_word->offset, cells.first_word->cause + "; left it out"});
    } else if (cells.numbers > 0) {
      sheet.series.push_back(
          {name.empty() ? column_name(layout, at) : name, std::move(cells.values)});
    } else if (!name.empty()) {
      leave_out({layout.body, column_name(layout, at) + " has no numbers"});
    }
  }
  if (left_out > most_named)
    layout.notes.push_back({layout.body, fmt::format("left out {} columns in all", left_out)});
  if (!sheet.series.empty()) return;
  throw Problem(first_word.value_or(Problem{layout.body, "no column but the first has numbers"}));
}

/// Names are dates such as 01/02/2024 if they make sense in only one order, or alike in both.
DayOrder day_order_of(const std::vector<Part>& parts, char mark) {
  bool fits_day_first = true;
  bool fits_month_first = true;
  bool is_alike = true;
  bool has_date = false;
  for (const std::string& name : parts | std::views::transform(&Part::x_names) | std::views::join) {
    if (std::isnan(number_in(name, mark).value_or(0))) continue;
    const std::optional<double> day_first = time_in(name, DayOrder::day_first);
    const std::optional<double> month_first = time_in(name, DayOrder::month_first);
    fits_day_first &= day_first.has_value();
    fits_month_first &= month_first.has_value();
    if (!fits_day_first && !fits_month_first) return DayOrder::unknown;
    is_alike &= day_first == month_first;
    has_date = true;
  }
  if (!has_date || (fits_day_first && fits_month_first && !is_alike)) return DayOrder::unknown;
  return fits_day_first ? DayOrder::day_first : DayOrder::month_first;
}

void gather_x(std::vector<Part>& parts, Layout& layout, Sheet& sheet) {
  sheet.x_meaning = layout.x_meaning;
  sheet.x = {layout.has_x ? layout.names[0] : "row", {}};
  std::vector<std::size_t> left_out;
  for (Part& part : parts) {
    std::ranges::move(part.x_names, std::back_inserter(sheet.x_names));
    left_out.insert(left_out.end(), part.rows_without_x.begin(), part.rows_without_x.end());
  }
  if (!left_out.empty()) {
    layout.notes.push_back(
        {left_out[0], fmt::format("left out a row with no x ({} in all)", left_out.size())});
  }
  if (layout.has_x && layout.x_meaning != Meaning::name) {
    sheet.x.values = gather_column(parts, 0).values;
    return;
  }
  if (layout.has_x) {
    layout.notes.push_back(
        {layout.body, formats::excerpt(sheet.x_names[0]) +
                          " is no number, nor a date as plain as 2024-03-31, so the "
                          "rows are spaced evenly"});
  }
  sheet.x.values.resize(sheet.series[0].values.size());
  // NOLINTNEXTLINE(modernize-use-ranges): ranges::iota cannot count in doubles
  std::iota(sheet.x.values.begin(), sheet.x.values.end(), layout.has_x ? 0.0 : 1.0);
}

std::vector<Part> read_parts(std::string_view text, const Layout& layout) {
  std::vector<Part> parts = cut_into_parts(text, layout.body);
  detail::Chunks{std::ssize(parts), 1}.for_each([&](std::int64_t at, auto /*begin*/, auto /*end*/) {
    try {
      read_part(text, layout, parts[at]);
    } catch (const Problem& problem) {
      parts[at].fault = problem;
    }
  });
  for (const Part& part : parts) {
    if (part.fault) throw Problem(*part.fault);
  }
  return parts;
}

Sheet read_sheet(const formats::Reading& reading, const CsvOptions& options) {
  Layout layout = find_layout(reading.bytes, options);
  std::vector<Part> parts = read_parts(reading.bytes, layout);
  layout.day_order = day_order_of(parts, layout.mark);
  if (layout.day_order != DayOrder::unknown) {
    layout.x_meaning = Meaning::time;
    parts = read_parts(reading.bytes, layout);
  }
  Sheet sheet;
  sheet.title = layout.title;
  gather_series(parts, layout, sheet);
  gather_x(parts, layout, sheet);
  for (const Problem& note : layout.notes) sheet.notes.push_back(reading.describe(note));
  return sheet;
}

}  // namespace
}  // namespace csv

Sheet read_csv(const std::filesystem::path& path, const CsvOptions& options) {
  InputFile input(path);
  if (input.first(4096).find('\0') != formats::nowhere) {
    throw_file_error(path, "is not UTF-8 text; save a workbook or UTF-16 text as \"CSV UTF-8\"");
  }
  formats::Reading reading;
  try {
    reading.bytes = input.all();
    return csv::read_sheet(reading, options);
  } catch (...) {
    reading.rethrow_for(path);
  }
}

}  // namespace rill
