#pragma once

#include <rill/models/ply/header.hpp>
#include <rill/runtime/parallel.hpp>

#include <optional>
#include <type_traits>
#include <vector>

// Walks the records of an element with either of the cursors, BinaryCursor and TextCursor.

namespace rill::formats::ply {

/// Where a record is thought to start.
struct Mark {
  std::int64_t record;
  std::size_t offset;
};

/// About how many bytes a thread reads at a time.
constexpr std::size_t block_size = 1 << 17;

template <class Cursor>
[[gnu::always_inline]] inline std::int64_t read_length(Cursor& cursor, const Property& property) {
  if (!property.length_type) return 1;
  const std::int64_t length = cursor.integer(*property.length_type);
  if (length < 0) throw BadRecord{fmt::format("has a list of length {}", length)};
  return length;
}

struct DoNothing {
  void operator()(std::int64_t /*record*/) const {}
};

/// Reads records [first, last). `read(record, property)` takes from the cursor each property that
/// has a role, and the others are skipped. `finish(record)` follows. Throws Problem.
template <class Cursor, class Read, class Finish = DoNothing>
void read_records(Cursor& cursor, const Element& element, std::int64_t first, std::int64_t last,
                  const Read& read, const Finish& finish = {}) {
  if (element.properties.empty()) return;
  std::int64_t record = first;
  try {
    for (; record < last; ++record) {
      for (const Property& property : element.properties) {
        if (property.role == Role::none) {
          cursor.skip(property.type, read_length(cursor, property));
        } else {
          read(record, property);
        }
      }
      finish(record);
      cursor.end_record();
    }
  } catch (const BadRecord& bad) {
    throw Problem{cursor.offset(), fmt::format("{} {} {}", element.name, record, bad.predicate)};
  } catch (const EndOfData&) {
    throw Problem{cursor.offset(), fmt::format("the data ends inside {} {} (counting from 0) of {}",
                                               element.name, record, element.count)};
  }
}

template <class Cursor>
void skip_records(Cursor& cursor, const Element& element, std::int64_t first, std::int64_t last) {
  read_records(cursor, element, first, last, [&](std::int64_t, const Property& property) {
    cursor.skip(property.type, read_length(cursor, property));
  });
}

/// Reads a whole element on all cores, and returns what `read(cursor, first, last)` gave for each
/// block of records, in order.
///
/// Where a record starts is certain only once all before it are read. So the blocks are first read
/// from guessed marks, and then any that failed, or does not start where its predecessor ended, is
/// read again. Results and errors are thus those of a single pass.
template <class Cursor, class Read>
auto read_in_blocks(Cursor& cursor, const Element& element, const Read& read) {
  using Result = std::invoke_result_t<Read, Cursor&, std::int64_t, std::int64_t>;
  std::vector<Mark> marks = cursor.guess_marks(element);
  marks.insert(marks.begin(), {0, cursor.offset()});
  marks.push_back({element.count, std::string_view::npos});

  const std::int64_t block_count = std::ssize(marks) - 1;
  std::vector<Result> results(block_count);
  std::vector<std::optional<Cursor>> ends(block_count);
  detail::Chunks{block_count, 1}.for_each([&](std::int64_t block, std::int64_t, std::int64_t) {
    Cursor part = cursor.part(marks[block].offset, marks[block + 1].offset);
    try {
      results[block] = read(part, marks[block].record, marks[block + 1].record);
      ends[block] = part;
    } catch (const Problem&) {
      ends[block] = std::nullopt;
    }
  });

  for (std::int64_t block = 0; block < block_count; ++block) {
    const std::optional<Cursor>& end = ends[block];
    if (end && cursor.offset() == marks[block].offset) {
      cursor.continue_after(*end);
    } else {
      results[block] = read(cursor, marks[block].record, marks[block + 1].record);
    }
  }
  return results;
}

}  // namespace rill::formats::ply
