#pragma once

#include <rill/models/formats/numbers.hpp>
#include <rill/models/formats/problem.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace rill::formats {

constexpr std::size_t nowhere = std::string_view::npos;

inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }
inline bool is_space(char c) { return is_blank(c) || is_line_end(c); }

inline char in_lower_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

inline std::string in_lower_case(std::string_view word) {
  std::string lower(word);
  for (char& c : lower) c = in_lower_case(c);
  return lower;
}

/// Whether a word is `keyword`, which is in lower case, in any case.
inline bool matches(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {}, [](char c) { return in_lower_case(c); });
}

/// Where the text starts: after any byte-order mark and white space.
std::size_t text_start(std::string_view file);

/// Takes words and numbers from text. Throws BadRecord and EndOfData.
class Words {
 public:
  /// Unless they span lines, a word must be on the line of the one before.
  Words(std::string_view file, std::size_t offset, bool spans_lines = false)
      : file_(file), at_(file.begin() + offset), spans_lines_(spans_lines) {}

  std::size_t offset() const { return at_ - file_.begin(); }
  std::size_t remaining() const { return file_.end() - at_; }

  /// Where a comma was first taken for a decimal mark, or `nowhere`.
  std::size_t first_comma() const { return first_comma_; }

  void skip_blanks() { at_ = after(is_blank); }
  void skip_space() { at_ = after(is_space); }

  /// Whether the line holds another word before any comment.
  bool has_word() {
    skip_blanks();
    return at_ != file_.end() && !is_line_end(*at_) && *at_ != '#';
  }

  bool is_at_word_end() const { return at_ == file_.end() || is_space(*at_) || *at_ == '#'; }

  /// Takes the next byte if it is that one.
  bool take(char byte) {
    const bool is_next = at_ != file_.end() && *at_ == byte;
    if (is_next) ++at_;
    return is_next;
  }

  /// Takes an integer that starts right here, whatever follows it.
  bool take_digits(std::int64_t& value) {
    const char* end = parse_number(at_, file_.end(), value);
    if (end != nullptr) at_ = end;
    return end != nullptr;
  }

  /// Takes the next bytes if they are a word that matches `keyword`, which is all letters.
  [[gnu::always_inline]] bool take_keyword(std::string_view keyword) {
    const std::size_t size = keyword.size();
    if (remaining() < size) return false;
    for (std::size_t at = 0; at < size; ++at)
      if ((at_[at] | 0x20) != keyword[at]) return false;
    if (remaining() > size && !is_space(at_[size])) return false;
    at_ += size;
    return true;
  }

  std::string_view word();

  /// Goes to the line's end, eight bytes at a time while none is a control character.
  void skip_line() {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const char* at = at_;
    while (at != file_.end() && !is_line_end(*at)) {
      for (++at; std::endian::native == std::endian::little && file_.end() - at >= 8; at += 8) {
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, at, 8);
        if (const std::uint64_t low = (bytes - ' ' * ones) & ~bytes & 0x80 * ones; low != 0) {
          at += std::countr_zero(low) / 8;
          break;
        }
      }
    }
    at_ = at;
  }

  /// Skips white space, and each # with the rest of its line.
  void skip_comments() {
    for (skip_space(); take('#'); skip_space()) skip_line();
  }

  /// Without the blanks around it.
  std::string_view rest_of_line();

  template <class Real>
  Real real() {
    Real value;
    return take_plain(value) ? value : take_unusual<Real>();
  }

  std::int64_t integer() {
    std::uint32_t value = 0;
    return take_plain(value) ? value : whole_number(take_unusual<double>());
  }

  /// Takes a word, and says whether it is a number that T can hold.
  template <class T>
  bool try_number(T& value) {
    if (take_plain(value)) return true;
    long double wide = 0;
    if (parse(word(), wide) != std::errc()) return false;
    const bool fits = wide >= std::numeric_limits<T>::lowest() &&
                      wide <= std::numeric_limits<T>::max() &&
                      (std::is_floating_point_v<T> || wide == std::trunc(wide));
    if (fits) value = static_cast<T>(wide);
    return fits;
  }

 protected:
  bool spans_lines() const { return spans_lines_; }
  std::string_view file() const { return file_; }
  void continue_after(const Words& part);

 private:
  // On a copy, since the compiler must suppose that the bytes overlap `at_`.
  [[gnu::always_inline]] const char* after(bool (*is_skipped)(char)) const {
    const char* at = at_;
    while (at != file_.end() && is_skipped(*at)) ++at;
    return at;
  }

  // The fast path: a number as C prints it, after at most one blank.
  template <class Number>
  [[gnu::always_inline]] bool take_plain(Number& value) {
    const char* start = at_ != file_.end() && *at_ == ' ' ? at_ + 1 : at_;
    const char* end = parse_number(start, file_.end(), value);
    if (end == nullptr || (end != file_.end() && !is_space(*end))) return false;
    at_ = end;
    return true;
  }

  template <class Real>
  Real take_unusual();
  template <class Real>
  std::errc parse(std::string_view text, Real& value);

  std::string_view file_;
  const char* at_;
  bool spans_lines_;
  std::size_t first_comma_ = nowhere;
};

}  // namespace rill::formats
