#pragma once

#include <rill/models/ply/records.hpp>

#include <charconv>

namespace rill::ply {

/// Takes values from the data of an ASCII file. Throws BadRecord and EndOfData.
class TextCursor {
 public:
  enum class Layout : std::uint8_t {
    lines,  ///< a record is a line, and surplus values on it are ignored
    words,  ///< line ends mean nothing
  };

  TextCursor(std::string_view file, std::size_t offset, Layout layout);

  /// A digit and a blank.
  static std::size_t least_size(Scalar /*type*/) { return 2; }

  std::size_t offset() const { return at_ - file_.begin(); }
  std::size_t remaining() const { return file_.end() - at_; }

  template <class Real>
  Real real(Scalar /*type*/) {
    Real value;
    return take_plain(value) ? value : take_unusual<Real>();
  }

  std::int64_t integer(Scalar /*type*/) {
    std::uint32_t value = 0;
    return take_plain(value) ? value : whole_number(take_unusual<double>());
  }

  void skip(Scalar type, std::size_t count);
  void end_record();

  /// Supposes that each line is a record.
  std::vector<Mark> guess_marks(const Element& element) const;
  TextCursor part(std::size_t begin, std::size_t end) const;
  void continue_after(const TextCursor& part);

  /// What was odd, once all elements are read.
  std::vector<Problem> notes() const;

  /// Whether another line of data follows the present one.
  bool has_further_lines() const;

 private:
  static constexpr std::size_t nowhere = std::string_view::npos;

  static bool is_blank(char c) { return c == ' ' || c == '\t'; }
  static bool is_line_end(char c) { return c == '\n' || c == '\r'; }
  static bool is_space(char c) { return is_blank(c) || is_line_end(c); }

  void skip_while(bool (*test)(char)) { at_ = std::find_if_not(at_, file_.end(), test); }

  // The fast path: a number as C prints it, after at most one blank.
  template <class Number>
  bool take_plain(Number& value) {
    const char* start = at_ != file_.end() && *at_ == ' ' ? at_ + 1 : at_;
    const auto [end, error] = std::from_chars(start, file_.end(), value);
    if (error != std::errc() || (end != file_.end() && !is_space(*end))) return false;
    at_ = end;
    return true;
  }

  template <class Real>
  Real take_unusual();
  std::string_view take_word();

  std::string_view file_;
  const char* at_;
  Layout layout_;
  std::size_t first_surplus_ = nowhere;
  std::size_t first_comma_ = nowhere;
};

}  // namespace rill::ply
