#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rill::csv {

/// The number in a cell as a spreadsheet shows it, with that decimal mark. It is NaN for a cell
/// that is empty or stands for no value, and none for any other text.
std::optional<double> number_in(std::string_view cell, char mark);

/// How to take a date such as 01/02/2024.
enum class DayOrder : std::uint8_t { unknown, day_first, month_first };

/// As `parse_time`, and such a date too if its order is known.
std::optional<double> time_in(std::string_view cell, DayOrder order);

}  // namespace rill::csv
