#pragma once

#include <rill/models/formats/words.hpp>
#include <rill/models/ply/records.hpp>

namespace rill::formats::ply {

/// Takes values from the data of an ASCII file. Throws BadRecord and EndOfData.
class TextCursor : private Words {
 public:
  enum class Layout : std::uint8_t {
    lines,  ///< a record is a line, and surplus values on it are ignored
    words,  ///< line ends mean nothing
  };

  TextCursor(std::string_view file, std::size_t offset, Layout layout);

  /// A digit and a blank.
  static std::size_t least_size(Scalar /*type*/) { return 2; }

  using Words::offset;
  using Words::remaining;

  template <class Real>
  Real real(Scalar /*type*/) {
    return Words::real<Real>();
  }

  std::int64_t integer(Scalar /*type*/) { return Words::integer(); }

  /// These two say whether the value is one of its type.
  bool copy(Scalar type, char* to);
  bool single(Scalar /*type*/, float& value) { return try_number(value); }

  void skip(Scalar type, std::size_t count);
  void end_record();

  /// How many records so far had more values than the header calls for.
  std::int64_t long_records() const { return long_records_; }

  /// Supposes that each line is a record.
  std::vector<Mark> guess_marks(const Element& element) const;
  TextCursor part(std::size_t begin, std::size_t end) const;
  void continue_after(const TextCursor& part);

  /// What was odd, once all elements are read.
  std::vector<Problem> notes() const;

  /// Whether another line of data follows the present one.
  bool has_further_lines() const;

 private:
  std::size_t first_surplus_ = nowhere;
  std::int64_t long_records_ = 0;
};

}  // namespace rill::formats::ply
