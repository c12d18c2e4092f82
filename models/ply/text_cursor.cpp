#include <rill/models/ply/text_cursor.hpp>

namespace rill::formats::ply {
namespace {

// Counting in a byte lets the compiler compare a whole vector at a time, which std::count does not.
std::int64_t count_lines(std::string_view text) {
  constexpr std::size_t piece = 224;
  std::int64_t count = 0;
  for (; text.size() >= piece; text.remove_prefix(piece)) {
    std::uint8_t in_piece = 0;
    for (std::size_t at = 0; at < piece; ++at) in_piece += text[at] == '\n' ? 1 : 0;
    count += in_piece;
  }
  return count + std::ranges::count(text, '\n');
}

}  // namespace

TextCursor::TextCursor(std::string_view file, std::size_t offset, Layout layout)
    : Words(file, offset, layout == Layout::words) {
  skip_space();
}

bool TextCursor::copy(Scalar type, char* to) {
  return visit_scalar(type, [this, to](auto value) {
    const bool is_good = this->try_number(value);
    std::memcpy(to, &value, sizeof value);
    return is_good;
  });
}

void TextCursor::skip(Scalar /*type*/, std::size_t count) {
  for (; count > 0; --count) word();
}

void TextCursor::end_record() {
  skip_blanks();
  if (spans_lines()) return;
  if (remaining() > 0 && !is_line_end(file()[offset()])) {
    first_surplus_ = std::min(first_surplus_, offset());
    ++long_records_;
    skip_line();
  }
  skip_space();
}

std::vector<Mark> TextCursor::guess_marks(const Element& element) const {
  std::vector<Mark> marks;
  if (spans_lines()) return marks;
  for (Mark mark{0, offset()};; marks.push_back(mark)) {
    const std::size_t newline = file().find('\n', mark.offset + block_size);
    if (newline == nowhere) return marks;
    mark.record += count_lines(file().substr(mark.offset, newline + 1 - mark.offset));
    mark.offset = part(newline, nowhere).offset();
    if (mark.record >= element.count) return marks;
  }
}

TextCursor TextCursor::part(std::size_t begin, std::size_t end) const {
  return {file().substr(0, end), begin, spans_lines() ? Layout::words : Layout::lines};
}

void TextCursor::continue_after(const TextCursor& part) {
  Words::continue_after(part);
  long_records_ += part.long_records_;
  first_surplus_ = std::min(first_surplus_, part.first_surplus_);
}

std::vector<Problem> TextCursor::notes() const {
  std::vector<Problem> notes;
  if (first_comma() != nowhere) notes.push_back({first_comma(), "read commas as decimal marks"});
  if (first_surplus_ != nowhere)
    notes.push_back({first_surplus_, "ignored values beyond those that the header calls for"});
  if (const TextCursor rest = part(offset(), nowhere); rest.remaining() > 0)
    notes.push_back({rest.offset(), "ignored what follows the last element"});
  return notes;
}

bool TextCursor::has_further_lines() const {
  Words rest(file(), offset());
  rest.rest_of_line();
  rest.skip_space();
  return rest.remaining() > 0;
}

}  // namespace rill::formats::ply
