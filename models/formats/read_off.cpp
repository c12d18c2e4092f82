#include <rill/models/formats/colours.hpp>
#include <rill/models/formats/faces.hpp>
#include <rill/models/formats/lines.hpp>

#include <atomic>
#include <numeric>

namespace rill::formats {
namespace off {
namespace {

struct Header {
  bool has_uvs = false, has_colours = false, has_normals = false;
  std::int64_t vertices = 0, faces = 0;
  std::size_t size = 0;
};

void take_comments(Words& words, std::vector<std::string>& comments) {
  for (words.skip_space(); words.remaining() > 0 && !words.has_word(); words.skip_space())
    comments.emplace_back(take_comment(words));
}

// Takes [ST][C][N]OFF, in any order. ModelNet puts no blank between it and the counts.
bool take_keyword(Words& words, Header& header) {
  Words ahead = words;
  const std::string_view line = ahead.rest_of_line();
  std::size_t length = 0;
  while (length < line.size() && length < 7 && !matches(line.substr(length, 3), "off")) ++length;
  const std::string_view prefix = line.substr(0, length);
  if (!matches(line.substr(length, 3), "off") || prefix.find_first_not_of("STCN4nstc") != nowhere)
    return false;
  if (prefix.find_first_of("4n") != nowhere)
    throw Problem{words.offset(), "only three-dimensional OFF can be read, not " +
                                      excerpt(line.substr(0, length + 3))};
  header.has_uvs = prefix.find_first_of("Ss") != nowhere;
  header.has_colours = prefix.find_first_of("Cc") != nowhere;
  header.has_normals = prefix.find('N') != nowhere;
  for (const char letter : line.substr(0, length + 3)) words.take(letter);
  return true;
}

Header parse_header(std::string_view text, std::vector<std::string>& comments) {
  Header header;
  Words words(text, text_start(text));
  take_comments(words, comments);
  const bool has_keyword = take_keyword(words, header);
  take_comments(words, comments);

  const std::size_t start = words.offset();
  for (std::int64_t* count : {&header.vertices, &header.faces}) {
    words.skip_space();
    if (words.take_digits(*count) && words.is_at_word_end() && *count >= 0) continue;
    if (!has_keyword) refuse_start(text, "an OFF file");
    const std::string_view line = Words(text, start).rest_of_line();
    if (line.starts_with("BINARY"))
      throw Problem{start, "binary OFF cannot be read; save it as text"};
    throw Problem{start, excerpt(line) + " is not the counts of vertices and faces"};
  }
  check_vertex_count(header.vertices, start);
  words.rest_of_line();
  header.size = words.offset();
  return header;
}

// Holds the records' values, and takes different blocks on many threads.
struct Body {
  const Header& header;
  Array<glm::dvec3> positions;
  Array<glm::vec3> normals;
  Array<float> s, t;
  Faces faces;
  std::vector<ColourList> vertex_colours, face_colours;
  std::atomic<bool> has_vertex_surplus = false, has_face_surplus = false;

  Body(const Header& file_header, std::size_t block_count)
      : header(file_header),
        positions(header.vertices),
        normals(header.has_normals ? header.vertices : 0),
        s(header.has_uvs ? header.vertices : 0),
        t(s.size()),
        vertex_colours(block_count),
        face_colours(block_count) {
    faces.triangles = Array<Triangle>(header.faces);
    faces.blocks.resize(block_count);
  }

  // The position, the normal, a colour of any length, then the texture coordinates.
  void read_vertex(Words& words, std::size_t block, std::int64_t vertex) {
    positions[vertex] = take_position(words);
    std::array<float, 9> values{};
    const std::size_t count = take_numbers(words, values);
    const std::size_t first = header.has_normals ? 3 : 0;
    const std::size_t fixed = first + (header.has_uvs ? 2 : 0);
    if (count < fixed) throw BadRecord{"has fewer values than the header calls for"};
    const std::size_t channels = header.has_colours ? std::min<std::size_t>(count - fixed, 4) : 0;

    if (header.has_normals) normals[vertex] = {values[0], values[1], values[2]};
    if (channels >= 3)
      vertex_colours[block].add(vertex, std::span(values).subspan(first, channels));
    if (header.has_uvs) {
      s[vertex] = values.at(first + channels);
      t[vertex] = values.at(first + channels + 1);
    }
    if (count > fixed + (channels >= 3 ? channels : 0)) has_vertex_surplus = true;
  }

  void read_face(Words& words, std::size_t block, std::int64_t face) {
    const std::int64_t size = words.integer();
    if (size < 0) throw BadRecord{fmt::format("has {} corners", size)};
    faces.set_corners(faces.blocks[block], face, size, [&] {
      if (!words.has_word()) throw BadRecord{fmt::format("has fewer than its {} corners", size)};
      return checked_index(words.integer(), header.vertices);
    });
    if (!words.has_word()) return;
    std::array<float, 4> values{};
    if (const std::size_t count = take_numbers(words, values); count == 3 || count == 4) {
      face_colours[block].add(face, std::span(values).first(count));
    } else {
      has_face_surplus = true;
    }
  }

  void move_to(MeshFile& file) {
    Mesh& mesh = file.mesh;
    mesh.positions = narrowed(std::move(positions));
    mesh.normals = std::move(normals);
    if (!ColourList::join(vertex_colours, header.vertices, mesh.vertex_attributes) ||
        has_vertex_surplus)
      file.not_read.emplace_back("further values of vertices");
    if (!ColourList::join(face_colours, header.faces, faces.attributes) || has_face_surplus)
      file.not_read.emplace_back("further values of faces");
    if (header.has_uvs) {
      mesh.vertex_attributes.push_back({"s", std::move(s)});
      mesh.vertex_attributes.push_back({"t", std::move(t)});
    }
    set_triangles(mesh, std::move(faces)).add_to(file.notes);
  }
};

// How many records come before each block, and lastly the end.
std::vector<std::int64_t> count_records(Lines& lines, const Header& header) {
  std::vector<std::int64_t> before(lines.cut_from(header.size) + 1);
  lines.for_each_block([&](std::size_t block) { before[block + 1] = lines.count_records(block); });
  std::partial_sum(before.begin(), before.end(), before.begin());

  const auto require = [&](std::string_view element, std::int64_t found, std::int64_t count) {
    if (found >= count) return;
    throw Problem{
        lines.text().size(),
        fmt::format("the data ends before {} {} (counting from 0) of {}", element, found, count)};
  };
  require("vertex", before.back(), header.vertices);
  require("face", before.back() - header.vertices, header.faces);
  return before;
}

}  // namespace
}  // namespace off

bool starts_as_off(std::string_view start) {
  Words words(start, text_start(start));
  std::vector<std::string> comments;
  off::take_comments(words, comments);
  off::Header header;
  return off::take_keyword(words, header);
}

void read_off(Reading& reading) {
  reading.file.format = MeshFormat::off;
  std::vector<std::string>& comments = reading.file.mesh.annotations.comments;
  Lines lines(reading.bytes);
  const off::Header header = off::parse_header(lines.text(), comments);
  const std::vector<std::int64_t> before = off::count_records(lines, header);

  off::Body body(header, before.size() - 1);
  const std::int64_t records = header.vertices + header.faces;
  std::size_t end = header.size;  // of the last record
  lines.for_each_block([&](std::size_t block) {
    std::int64_t record = before[block];
    FaceBlock& faces = body.faces.blocks[block];
    faces.first = std::clamp(record, header.vertices, records) - header.vertices;
    faces.last = std::clamp(before[block + 1], header.vertices, records) - header.vertices;
    const auto read = [&](Words& words) {
      if (record >= records || !words.has_word()) return;
      if (record < header.vertices) {
        body.read_vertex(words, block, record);
      } else {
        body.read_face(words, block, record - header.vertices);
      }
      if (++record == records) end = words.offset();
    };
    lines.for_each_line(block, read, [&] {
      return record < header.vertices ? fmt::format("vertex {}", record)
                                      : fmt::format("face {}", record - header.vertices);
    });
  });

  lines.note_commas(reading);
  Words rest(lines.text(), end);
  rest.rest_of_line();
  off::take_comments(rest, comments);
  if (rest.remaining() > 0) reading.note({rest.offset(), "ignored what follows the last face"});
  body.move_to(reading.file);
}

}  // namespace rill::formats
