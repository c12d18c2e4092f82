#pragma once

#include <optional>
#include <string_view>

namespace rill::csv {

/// The number in a cell as a spreadsheet shows it, with that decimal mark. It is NaN for a cell
/// that is empty or stands for no value, and none for any other text.
std::optional<double> number_in(std::string_view cell, char mark);

}  // namespace rill::csv
