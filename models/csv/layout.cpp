#include <rill/models/csv/cells.hpp>
#include <rill/models/csv/layout.hpp>
#include <rill/models/csv/rows.hpp>
#include <rill/models/formats/words.hpp>

#include <ranges>

namespace rill::csv {
namespace {

using formats::excerpt;
using formats::nowhere;
using formats::Problem;

bool is_number(std::string_view cell) {
  return std::ranges::any_of(std::array{'.', ','}, [&](char mark) {
    return std::isfinite(number_in(cell, mark).value_or(NAN));
  });
}

Meaning meaning_of(std::string_view cell) {
  if (is_number(cell)) return Meaning::number;
  return parse_time(cell) ? Meaning::time : Meaning::name;
}

struct Row {
  std::size_t offset;
  std::vector<std::string> cells;

  std::size_t width() const { return filled_width(cells); }
  std::string_view operator[](std::size_t at) const {
    return at < cells.size() ? std::string_view(cells[at]) : "";
  }
  bool has_values() const { return std::any_of(cells.begin() + 1, cells.end(), is_number); }
};

/// The first rows that are not empty.
struct Sample {
  Sample(std::string_view text, std::size_t start, char between) : separator(between) {
    try {
      for (Rows source(text, start, separator); rows.size() < 1000 && source.next();) {
        if (filled_width(source.cells()) == 0) continue;
        rows.push_back({source.offset(), {source.cells().begin(), source.cells().end()}});
        if (!rows.back().has_values()) continue;
        ++rows_with_values;
        width = std::max(width, rows.back().width());
      }
    } catch (const Problem& problem) {
      fault = problem;
    }
  }

  char separator;
  std::vector<Row> rows;
  int rows_with_values = 0;  // after their first cell
  std::size_t width = 1;     // of those
  std::optional<Problem> fault;
};

/// Commas come last, since decimal commas cut rows into numbers too.
Sample sample_of(std::string_view text, std::optional<char> separator) {
  // Blanks at the start may be empty cells, so the start is that of their line.
  std::size_t start = formats::text_start(text);
  while (start > 0 && formats::is_blank(text[start - 1])) --start;
  if (text.substr(start).starts_with("sep=") && text.size() > start + 4) {
    return {text, start + 5, separator.value_or(text[start + 4])};
  }
  if (separator) return {text, start, *separator};
  Sample commas(text, start, ',');
  for (const char other : {'\t', ';', '|'}) {
    Sample sample(text, start, other);
    if (2 * sample.rows_with_values > commas.rows_with_values) return sample;
  }
  return commas;
}

/// That of most rows with values.
Meaning meaning_of_x(const Sample& sample) {
  std::array<int, 3> votes{};
  for (const Row& row : sample.rows) {
    if (row.has_values() && !row[0].empty()) ++votes[static_cast<int>(meaning_of(row[0]))];
  }
  return static_cast<Meaning>(std::ranges::max_element(votes) - votes.begin());
}

/// Whether it has a word above each column of values.
bool names_all(const Row& row, const Sample& sample) {
  for (std::size_t at = sample.width > 1 ? 1 : 0; at < sample.width; ++at) {
    if (row[at].empty() || is_number(row[at])) return false;
  }
  return true;
}

/// Whether it heads the columns with years, as in "country,2019,2020".
bool names_years(const Row& row) {
  for (std::size_t at = 1; at < row.width(); ++at) {
    if (row[at].size() != 4 || row[at] < "1800" || row[at] >= "2200") return false;
    if (row[at].find_first_not_of("0123456789") != nowhere) return false;
    if (at > 1 && row[at] <= row[at - 1]) return false;
  }
  return row.width() > 2;
}

/// The place in the sample of the first row of values.
std::size_t find_body(const Sample& sample, const Layout& layout) {
  const std::vector<Row>& rows = sample.rows;
  const auto is_header = [&](const Row& row) { return names_all(row, sample); };
  const auto header = std::ranges::find_if(rows, is_header);
  auto body = std::ranges::find_if(rows, [&](const Row& row) {
    if (layout.x_meaning != Meaning::name) return meaning_of(row[0]) == layout.x_meaning;
    const bool is_under_header = header != rows.end() && &row > &*header;
    return row.has_values() && row.cells.size() >= sample.width &&
           (is_under_header || !(row[0].empty() || names_years(row)));
  });
  if (body == rows.end()) {
    if (sample.fault) throw Problem(*sample.fault);
    if (rows.empty()) throw Problem{0, "the file is empty"};
    throw Problem{rows.back().offset,
                  fmt::format("no row has numbers between commas, semicolons or tabs; this one "
                              "starts with {}",
                              excerpt(rows.back()[0]))};
  }
  // Rows under the header whose x is bad, or whose values are all missing, are rows all the same.
  const auto is_data = [&](const Row& row) {
    if (!layout.has_x) return number_in(row[0], '.').has_value();
    return layout.x_meaning == Meaning::name ? !is_header(row) : row.has_values();
  };
  while (body - header > 1 && is_data(body[-1])) --body;
  return body - rows.begin();
}

std::string with_unit(std::string_view name, std::string_view unit) {
  if (name.empty() || unit.empty()) return std::string(name).append(unit);
  if (unit[0] == '(' || unit[0] == '[') return fmt::format("{} {}", name, unit);
  return fmt::format("{} ({})", name, unit);
}

/// Takes the names and the title from the rows above the body.
void read_heading(std::span<const Row> above, const Sample& sample, Layout& layout) {
  const auto drop_last = [&] { above = above.first(above.size() - 1); };
  if (!above.empty() && (above.back().width() > 1 || !layout.has_x)) {
    const Row& last = above.back();
    layout.names = last.cells;
    drop_last();
    if (layout.has_x && !above.empty() && names_all(above.back(), sample)) {
      layout.notes.push_back({last.offset, "took this row as the second line of the names"});
      layout.names.resize(std::max(layout.names.size(), above.back().cells.size()));
      for (std::size_t at = 0; at < layout.names.size(); ++at) {
        layout.names[at] = with_unit(above.back()[at], layout.names[at]);
      }
      drop_last();
    }
  }
  if (!above.empty() && above[0].width() == 1 && !above[0][0].starts_with('#')) {
    layout.title = above[0][0];
    above = above.subspan(1);
  }
  if (above.empty()) return;
  layout.notes.push_back(
      {above[0].offset, fmt::format("left out {} {} above the table", above.size(),
                                    above.size() == 1 ? "row" : "rows")});
}

/// One column with decimal commas looks like two of whole numbers. It gives itself away by a name
/// above only the first, or by numbers with no comma.
void refuse_split_numbers(const Sample& sample, std::size_t body) {
  const std::span<const Row> rows = std::span(sample.rows).subspan(body);
  const auto is_whole = [](const Row& row) { return row.cells.size() == 1; };
  const auto may_be_one = [](const Row& row) {
    return row.cells.size() <= 2 && row[0].find_first_not_of("-0123456789") == nowhere &&
           meaning_of(row[0]) == Meaning::number &&
           row[1].find_first_not_of("0123456789") == nowhere;
  };
  if (sample.width != 2 || !std::ranges::all_of(rows, may_be_one)) return;
  if (body > 0 ? !is_whole(sample.rows[body - 1]) : std::ranges::none_of(rows, is_whole)) return;
  throw Problem{rows[0].offset,
                "the commas may divide two columns or mark decimals in one; give --separator , for "
                "two, or --separator ';' for one"};
}

/// The first number that makes sense with only one mark decides for all. If there is none, 1.234
/// has a decimal point, except between semicolons, where it is as doubtful as 1,234.
char find_mark(std::string_view text, const Layout& layout) {
  const std::string_view body = text.substr(layout.body);
  const auto has = [](std::string_view where, char c) { return where.find(c) != nowhere; };
  const bool doubts_points = layout.separator == ';';
  if (!has(body, layout.separator == ',' ? '"' : ',') && !(doubts_points && has(body, '.'))) {
    return '.';
  }
  std::optional<Problem> doubt;
  const std::size_t first = layout.x_meaning == Meaning::number ? 0 : 1;
  for (Rows rows(text, layout.body, layout.separator); rows.next();) {
    for (const std::string_view cell : rows.cells() | std::views::drop(first)) {
      if (!(has(cell, '.') || has(cell, ',')) || !is_number(cell)) continue;
      if (!number_in(cell, '.')) return ',';
      if (!number_in(cell, ',')) return '.';
      if (doubt || !(doubts_points || has(cell, ','))) continue;
      doubt = {rows.offset(), excerpt(cell) +
                                  " may have decimals or thousands; give --decimal point or "
                                  "--decimal comma"};
    }
  }
  if (doubt) throw Problem(*doubt);
  return '.';
}

}  // namespace

Layout find_layout(std::string_view text, const CsvOptions& options) {
  const Sample sample = sample_of(text, options.separator);
  Layout layout;
  layout.separator = sample.separator;
  layout.has_x = sample.width > 1;
  layout.x_meaning = meaning_of_x(sample);
  const std::size_t body = find_body(sample, layout);
  layout.body = sample.rows[body].offset;
  if (!options.separator && sample.separator == ',') refuse_split_numbers(sample, body);

  layout.names.resize(std::max(sample.width, sample.rows[body].cells.size()));
  read_heading(std::span(sample.rows).first(body), sample, layout);
  layout.has_x |= filled_width(layout.names) > 1;
  layout.mark = options.decimal_mark ? *options.decimal_mark : find_mark(text, layout);
  return layout;
}

}  // namespace rill::csv
