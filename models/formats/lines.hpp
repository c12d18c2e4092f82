#pragma once

#include <rill/models/formats/reading.hpp>
#include <rill/models/formats/words.hpp>

// For the formats that have a record to a line. Their readers take the text in blocks on all cores:
// once to count, which gives each record its place in the mesh, and again to read the numbers.

namespace rill::formats {

class Lines {
 public:
  /// With `continues`, a backslash at the end of a line that is no comment joins the next to it.
  explicit Lines(std::string_view file, bool continues = false);
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;
  ~Lines() = default;

  /// The file with its lines joined, and each byte in its old place.
  std::string_view text() const { return text_; }

  /// Cuts the text from `offset` on into blocks, and returns their number.
  std::size_t cut_from(std::size_t offset);

  /// Calls `body(block)` on all cores. Of the Problems that it throws, the first is rethrown.
  void for_each_block(const std::function<void(std::size_t)>& body) const;

  /// Calls `body(words)` at the first word of each line that has one. `subject()` names the record
  /// if that throws BadRecord.
  template <class Body, class Subject>
  void for_each_line(std::size_t block, const Body& body, const Subject& subject) {
    Words words(text_.substr(0, starts_[block + 1]), starts_[block]);
    try {
      for (words.skip_space(); words.remaining() > 0; words.skip_space()) {
        body(words);
        words.skip_line();
      }
    } catch (const BadRecord& bad) {
      throw Problem{words.offset(), subject() + " " + bad.predicate};
    }
    commas_[block] = std::min(commas_[block], words.first_comma());
  }

  template <class Body>
  void for_each_line(std::size_t block, const Body& body) {
    for_each_line(block, body, [] { return std::string("the line"); });
  }

  /// How many of a block's lines are neither blank nor comments. It must start at a line end.
  std::int64_t count_records(std::size_t block);

  void note_commas(Reading& reading) const;

 private:
  void join_continued_lines();

  std::string_view text_;
  std::string joined_;  // only if need be
  std::vector<std::size_t> starts_;
  std::vector<std::size_t> commas_;
};

/// What follows the # of a comment.
std::string_view take_comment(Words& words);

/// Three finite numbers. Throws BadRecord.
glm::dvec3 take_position(Words& words);

/// Takes the numbers left on the line, as far as `values` goes, and returns how many there were.
/// One that is bad is given as NaN.
std::size_t take_numbers(Words& words, std::span<float> values);

/// Text declares no precision. Positions become floats unless that loses digits of the file, and
/// with them over a millionth of the model's size.
decltype(Mesh::positions) narrowed(Array<glm::dvec3> positions);

/// Throws the Problem that the file is not `what`: "an OBJ file".
[[noreturn]] void refuse_start(std::string_view file, std::string_view what);

}  // namespace rill::formats
