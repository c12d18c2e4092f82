#pragma once

#include <rill/models/csv/cells.hpp>
#include <rill/models/formats/problem.hpp>
#include <rill/models/sheet.hpp>

namespace rill::csv {

/// How a file is laid out, judged from its first rows.
struct Layout {
  char separator = ',';
  char mark = '.';       ///< the decimal one
  std::size_t body = 0;  ///< where the first row of values starts
  std::string title;
  std::vector<std::string> names;  ///< one for each column; they may be empty
  bool has_x = true;               ///< unless there is only one column
  Meaning x_meaning = Meaning::number;
  DayOrder day_order = DayOrder::unknown;  ///< which only the whole column can show
  std::vector<formats::Problem> notes;
};

/// Throws Problem.
Layout find_layout(std::string_view text, const CsvOptions& options);

}  // namespace rill::csv
