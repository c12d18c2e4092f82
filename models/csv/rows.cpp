#include <rill/models/csv/rows.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/runtime/error.hpp>

namespace rill::csv {

// Six times what a spreadsheet holds.
constexpr std::size_t most_columns = 100'000;

Rows::Rows(std::string_view text, std::size_t offset, char separator)
    : text_(text), start_(offset), at_(offset) {
  csv_init(&parser_, CSV_REPALL_NL);
  csv_set_delim(&parser_, separator);
  // Its own idea of a blank would swallow empty cells between tabs.
  if (separator == '\t')
    csv_set_space_func(&parser_, [](unsigned char c) -> int { return c == ' '; });
}

Rows::~Rows() { csv_free(&parser_); }

void Rows::feed(std::string_view bytes) {
  const auto take_cell = [](void* letters, std::size_t count, void* self) {
    Rows& rows = *static_cast<Rows*>(self);
    rows.letters_.append(static_cast<const char*>(letters), count);
    rows.ends_.push_back(rows.letters_.size());
  };
  const auto end_row = [](int /*byte*/, void* self) {
    static_cast<Rows*>(self)->has_ended_ = true;
  };
  if (csv_parse(&parser_, bytes.data(), bytes.size(), take_cell, end_row, this) < bytes.size()) {
    throw formats::Problem{start_, csv_strerror(csv_error(&parser_))};
  }
}

bool Rows::next() {
  if (at_ == text_.size()) return false;
  start_ = at_;
  letters_.clear();
  ends_.clear();
  // A line at a time, which gives each row its place. A quoted cell may take several.
  for (has_ended_ = false; !has_ended_;) {
    if (at_ == text_.size()) throw formats::Problem{start_, "a quote opens and never closes"};
    formats::Words line(text_, at_);
    line.skip_line();
    feed(text_.substr(at_, line.offset() - at_));
    feed("\n");
    line.take('\r');
    line.take('\n');
    at_ = line.offset();
  }
  if (ends_.size() > most_columns) {
    throw formats::Problem{start_, fmt::format("the row has {} cells, and the limit is {}",
                                               count_text(static_cast<double>(ends_.size())),
                                               count_text(most_columns))};
  }
  cells_.clear();
  std::size_t begin = 0;
  for (const std::size_t end : ends_) {
    std::string_view cell(letters_.data() + begin, end - begin);
    while (!cell.empty() && formats::is_space(cell.front())) cell.remove_prefix(1);
    while (!cell.empty() && formats::is_space(cell.back())) cell.remove_suffix(1);
    cells_.push_back(cell);
    begin = end;
  }
  return true;
}

}  // namespace rill::csv
