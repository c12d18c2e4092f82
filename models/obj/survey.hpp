#pragma once

#include <rill/models/formats/labels.hpp>
#include <rill/models/formats/lines.hpp>

namespace rill::formats::obj {

/// A statement that names the faces after it, and the face attribute that holds those names.
struct Naming {
  std::string_view keyword, attribute;
};

constexpr std::array<Naming, 3> namings{{{"o", "object"}, {"g", "group"}, {"usemtl", "material"}}};

enum class Statement : std::uint8_t { position, texcoord, normal, face, other };

/// Takes the keyword, unless the statement is `other`.
inline Statement take_statement(Words& words) {
  Words ahead = words;
  Statement statement = Statement::other;
  if (ahead.take('f')) {
    statement = Statement::face;
  } else if (ahead.take('v')) {
    statement = Statement::position;
    if (ahead.take('t')) {
      statement = Statement::texcoord;
    } else if (ahead.take('n')) {
      statement = Statement::normal;
    }
  }
  if (statement == Statement::other || !ahead.is_at_word_end()) return Statement::other;
  words = ahead;
  return statement;
}

struct Counts {
  std::int64_t positions = 0, texcoords = 0, normals = 0, faces = 0;

  void add(Statement statement) {
    positions += statement == Statement::position ? 1 : 0;
    texcoords += statement == Statement::texcoord ? 1 : 0;
    normals += statement == Statement::normal ? 1 : 0;
    faces += statement == Statement::face ? 1 : 0;
  }
};

/// All of a file but its numbers.
struct Survey {
  std::vector<Counts> before;  ///< each block, and lastly the end
  std::vector<Attribute> face_attributes;
  std::string painted;  ///< ZBrush's colours: eight hexadecimal digits a vertex

  const Counts& total() const { return before.back(); }
};

/// Also fills in the file's annotations, and what is not read. Throws Problem.
Survey survey(Lines& lines, Reading& reading);

}  // namespace rill::formats::obj
