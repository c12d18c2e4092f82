#include <rill/models/ply/text_cursor.hpp>

namespace rill::ply {
namespace {

template <class Real>
std::errc parse(std::string_view word, Real& value) {
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  return end == word.end() ? error : std::errc::invalid_argument;
}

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
    : file_(file), at_(file.begin() + offset), layout_(layout) {
  skip_while(is_space);
}

std::string_view TextCursor::take_word() {
  skip_while(is_blank);
  const char* start = std::find_if_not(at_, file_.end(), is_space);
  if (start == file_.end()) throw EndOfData{};
  if (start != at_ && layout_ == Layout::lines)
    throw BadRecord{"has fewer values than the header calls for"};
  at_ = std::find_if(start, file_.end(), is_space);
  return {start, at_};
}

template <class Real>
Real TextCursor::take_unusual() {
  const std::string_view word = take_word();
  const bool has_plus = word.starts_with('+') && !word.starts_with("+-");
  std::string plain(word.substr(has_plus ? 1 : 0));
  // Blanks separate values, so a comma inside one can only be a decimal mark.
  if (const std::size_t comma = plain.find(','); comma != nowhere) {
    plain[comma] = '.';
    first_comma_ = std::min(first_comma_, offset());
  }

  Real value{};
  const std::errc error = parse(plain, value);
  if (error == std::errc()) return value;
  if (error == std::errc::invalid_argument)
    throw BadRecord{fmt::format("has {} where a number should be", excerpt(word))};
  if (long double wide = 0; parse(plain, wide) == std::errc() && std::abs(wide) < 1)
    return static_cast<Real>(wide);
  throw BadRecord{fmt::format("has {}, which is out of range for its type", excerpt(word))};
}

template float TextCursor::take_unusual();
template double TextCursor::take_unusual();

void TextCursor::skip(Scalar /*type*/, std::size_t count) {
  for (; count > 0; --count) take_word();
}

void TextCursor::end_record() {
  skip_while(is_blank);
  if (layout_ == Layout::words) return;
  if (at_ != file_.end() && !is_line_end(*at_)) {
    first_surplus_ = std::min(first_surplus_, offset());
    at_ = std::find_if(at_, file_.end(), is_line_end);
  }
  skip_while(is_space);
}

std::vector<Mark> TextCursor::guess_marks(const Element& element) const {
  std::vector<Mark> marks;
  if (layout_ == Layout::words) return marks;
  for (Mark mark{0, offset()};; marks.push_back(mark)) {
    const std::size_t newline = file_.find('\n', mark.offset + block_size);
    if (newline == nowhere) return marks;
    mark.record += count_lines(file_.substr(mark.offset, newline + 1 - mark.offset));
    mark.offset = part(newline, nowhere).offset();
    if (mark.record >= element.count) return marks;
  }
}

TextCursor TextCursor::part(std::size_t begin, std::size_t end) const {
  return {file_.substr(0, end), begin, layout_};
}

void TextCursor::continue_after(const TextCursor& part) {
  at_ = part.at_;
  first_surplus_ = std::min(first_surplus_, part.first_surplus_);
  first_comma_ = std::min(first_comma_, part.first_comma_);
}

std::vector<Problem> TextCursor::notes() const {
  std::vector<Problem> notes;
  if (first_comma_ != nowhere) notes.push_back({first_comma_, "read commas as decimal marks"});
  if (first_surplus_ != nowhere)
    notes.push_back({first_surplus_, "ignored values beyond those that the header calls for"});
  if (const TextCursor rest = part(offset(), nowhere); rest.remaining() > 0)
    notes.push_back({rest.offset(), "ignored what follows the last element"});
  return notes;
}

bool TextCursor::has_further_lines() const {
  return !std::all_of(std::find_if(at_, file_.end(), is_line_end), file_.end(), is_space);
}

}  // namespace rill::ply
