#pragma once

#include <csv.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rill::csv {

/// Takes rows from the text after an offset, through libcsv. Cells lose their quotes, and the
/// blanks around those.
class Rows {
 public:
  Rows(std::string_view text, std::size_t offset, char separator);
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  ~Rows();

  /// Returns whether there is another. Throws Problem for an unclosed quote or too many cells.
  bool next();

  /// Where the row starts in the text.
  std::size_t offset() const { return start_; }
  /// Valid until the next row. A blank line has none.
  std::span<const std::string_view> cells() const { return cells_; }

 private:
  void feed(std::string_view bytes);

  csv_parser parser_{};
  std::string_view text_;
  std::size_t start_, at_;
  bool has_ended_ = false;
  std::string letters_;
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> cells_;
};

/// How many cells there are, up to the last that is not empty.
template <class Cells>
std::size_t filled_width(const Cells& cells) {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

}  // namespace rill::csv
