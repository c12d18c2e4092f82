#include <rill/models/formats/words.hpp>

namespace rill::formats {

std::size_t text_start(std::string_view file) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  Words words(file, file.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  words.skip_space();
  return words.offset();
}

std::string_view Words::word() {
  skip_blanks();
  const char* start = at_;
  while (start != file_.end() && is_space(*start)) ++start;
  if (start == file_.end()) throw EndOfData{};
  if (start != at_ && !spans_lines_) throw BadRecord{"has fewer values than the header calls for"};
  for (at_ = start; at_ != file_.end() && !is_space(*at_);) ++at_;
  return {start, at_};
}

std::string_view Words::rest_of_line() {
  skip_blanks();
  const char* start = at_;
  skip_line();
  const std::string_view text(start, at_);
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

void Words::continue_after(const Words& part) {
  at_ = part.at_;
  first_comma_ = std::min(first_comma_, part.first_comma_);
}

template <class Real>
std::errc Words::parse(std::string_view text, Real& value) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  // Blanks separate values, so a comma inside one can only be a decimal mark.
  const std::size_t comma = text.find(',');
  std::string with_point;
  if (comma != nowhere) {
    with_point = text;
    with_point[comma] = '.';
    text = with_point;
  }

  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (end != text.end()) return std::errc::invalid_argument;
  if (comma != nowhere) first_comma_ = std::min(first_comma_, offset());
  return error;
}

template <class Real>
Real Words::take_unusual() {
  const std::string_view text = word();
  Real value{};
  const std::errc error = parse(text, value);
  if (error == std::errc()) return value;
  if (error == std::errc::invalid_argument)
    throw BadRecord{fmt::format("has {} where a number should be", excerpt(text))};
  if (long double wide = 0; parse(text, wide) == std::errc() && std::abs(wide) < 1)
    return static_cast<Real>(wide);
  throw BadRecord{fmt::format("has {}, which is out of range for its type", excerpt(text))};
}

template std::errc Words::parse(std::string_view, long double&);
template float Words::take_unusual();
template double Words::take_unusual();

}  // namespace rill::formats
