#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace rill {

/// What the values of an axis stand for.
enum class Meaning : std::uint8_t {
  number,
  time,  ///< seconds since the start of 1970
  name,  ///< places in a list of names
};

struct SheetColumn {
  std::string name;
  std::vector<double> values;  ///< NaN where a cell is empty
};

/// A table of numbers. Its text is as the file has it; see `printable`.
struct Sheet {
  std::string title;
  SheetColumn x;  ///< the first column or, if there is no other, the rows' numbers from 1
  Meaning x_meaning = Meaning::number;
  std::vector<std::string> x_names;
  std::vector<SheetColumn> series;  ///< at least one, each as long as x
  std::vector<std::string> notes;   ///< on what was left out or assumed
};

/// What is not given is found from the file.
struct CsvOptions {
  std::optional<char> separator = std::nullopt;
  std::optional<char> decimal_mark = std::nullopt;  ///< a point or a comma
};

/// Reads UTF-8 text as spreadsheets save it, on all cores. Throws FileError, with the line.
Sheet read_csv(const std::filesystem::path& path, const CsvOptions& options = {});

/// The seconds since 1970 of 2024-03, 2024-03-31, 2024/03/31, 31.03.2024 or 31 Mar 2024. A day may
/// be followed by a time such as T14:30 or 14:30:05.25, and that by Z or an offset such as +02:00.
std::optional<double> parse_time(std::string_view text);

}  // namespace rill
