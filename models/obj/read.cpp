#include <rill/models/formats/colours.hpp>
#include <rill/models/formats/faces.hpp>
#include <rill/models/obj/survey.hpp>

#include <atomic>

namespace rill::formats::obj {
namespace {

// The v, vt and vn statements.
struct Tables {
  Array<glm::dvec3> positions;
  Array<glm::vec2> texcoords;
  Array<glm::vec3> normals;
  std::vector<ColourList> colours;  // for each block
  std::atomic<bool> has_weights = false, has_depths = false;

  // A short or bad vt or vn becomes NaN, and matters only if a face uses it.
  void read_block(Lines& lines, std::size_t block, Counts at) {
    const auto read = [&](Words& words) {
      constexpr float missing = std::numeric_limits<float>::quiet_NaN();
      const Statement statement = take_statement(words);
      std::array<float, 4> values{missing, 0, 0, 0};
      if (statement == Statement::position) {
        positions[at.positions] = take_position(words);
        const std::size_t count = take_numbers(words, values);
        if (count == 3 || count == 4) {
          colours[block].add(at.positions, std::span(values).first(count));
        } else if (count > 1 || (count == 1 && values[0] != 1)) {
          has_weights = true;
        }
      } else if (statement == Statement::texcoord) {
        take_numbers(words, values);
        texcoords[at.texcoords] = {values[0], values[1]};
        if (values[2] != 0) has_depths = true;
      } else if (statement == Statement::normal) {
        if (take_numbers(words, values) < 3) values[0] = missing;
        normals[at.normals] = {values[0], values[1], values[2]};
      }
      at.add(statement);
    };
    lines.for_each_line(block, read, [&] { return fmt::format("vertex {}", at.positions + 1); });
  }
};

// A corner's numbers as written: from 1, or back from -1, and 0 for none.
struct Corner {
  std::int64_t position = 0, texcoord = 0, normal = 0;
};

Corner take_corner(Words& words) {
  const Words start = words;
  Corner corner;
  const bool has_position = words.take_digits(corner.position);
  if (words.take('/')) words.take_digits(corner.texcoord);
  if (words.take('/')) words.take_digits(corner.normal);
  if (has_position && words.is_at_word_end()) return corner;
  throw BadRecord{fmt::format("has {} where a corner should be", excerpt(Words(start).word()))};
}

// The place in its table, or -1.
std::int64_t resolve(std::int64_t index, std::int64_t so_far, std::size_t total) {
  const std::int64_t place = index < 0 ? so_far + index : index - 1;
  return place >= 0 && std::cmp_less(place, total) ? place : -1;
}

// Reads the f statements of one block.
struct FaceReader {
  struct NormalUse {
    std::uint32_t vertex, normal;
  };

  FaceBlock block;
  std::vector<NormalUse> normal_uses;
  bool has_texcoords = false;
  std::size_t bad_texcoord = nowhere, bad_normal = nowhere;

  void read(Words& words, const Counts& at, const Tables& tables, Faces& faces) {
    vertices_.clear();
    texcoords_.clear();
    while (words.has_word()) {
      const Corner corner = take_corner(words);
      const std::int64_t vertex = resolve(corner.position, at.positions, tables.positions.size());
      if (corner.position == 0) throw BadRecord{"uses index 0, but OBJ counts from 1"};
      if (vertex < 0)
        refuse_index(corner.position,
                     corner.position < 0 ? at.positions : std::ssize(tables.positions));
      vertices_.push_back(static_cast<std::uint32_t>(vertex));
      if (!faces.texcoords.empty()) texcoords_.emplace_back(0);
      if (corner.texcoord != 0) use_texcoord(corner.texcoord, at, tables, words.offset());
      if (corner.normal != 0) use_normal(corner.normal, at, tables, words.offset());
    }
    faces.set_corners(block, at.faces, vertices_.size(),
                      [next = vertices_.data()]() mutable { return *next++; });
    if (!faces.texcoords.empty()) faces.set_texcoords(block, at.faces, texcoords_);
  }

 private:
  void use_texcoord(std::int64_t index, const Counts& at, const Tables& tables,
                    std::size_t offset) {
    const std::int64_t place = resolve(index, at.texcoords, tables.texcoords.size());
    if (place < 0 || any(isnan(tables.texcoords[place]))) {
      bad_texcoord = std::min(bad_texcoord, offset);
    } else {
      texcoords_.back() = tables.texcoords[place];
      has_texcoords = true;
    }
  }

  void use_normal(std::int64_t index, const Counts& at, const Tables& tables, std::size_t offset) {
    const std::int64_t place = resolve(index, at.normals, tables.normals.size());
    if (place < 0 || place > most_vertices) {
      bad_normal = std::min(bad_normal, offset);
    } else {
      normal_uses.push_back({vertices_.back(), static_cast<std::uint32_t>(place)});
    }
  }

  std::vector<std::uint32_t> vertices_;
  std::vector<glm::vec2> texcoords_;
};

// A vertex whose corners disagree gets their mean. Exporters write NaN for faces with no area.
void set_normals(const std::vector<FaceReader>& readers, const Array<glm::vec3>& table,
                 MeshFile& file) {
  const std::size_t count = file.mesh.vertex_count();
  Array<glm::vec3> normals(count);
  std::ranges::fill(normals, glm::vec3(0));
  std::vector<std::uint32_t> agreeing(count);  // corners so far, until one differs
  constexpr std::uint32_t mixed = most_vertices;
  for (const FaceReader& reader : readers) {
    for (const auto [vertex, place] : reader.normal_uses) {
      const glm::vec3 normal = table[place];
      std::uint32_t& seen = agreeing[vertex];
      if (any(isnan(normal))) continue;
      if (seen == mixed) {
        normals[vertex] += normal;
      } else if (seen == 0 || normals[vertex] == normal) {
        normals[vertex] = normal;
        ++seen;
      } else {
        normals[vertex] = static_cast<float>(seen) * normals[vertex] + normal;
        seen = mixed;
      }
    }
  }
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    glm::vec3& normal = normals[vertex];
    if (agreeing[vertex] == mixed && length(normal) > 0) normal = normalize(normal);
    // Points that no face uses have their normals in their own order.
    if (agreeing[vertex] == 0 && table.size() == count && !any(isnan(table[vertex])))
      normal = table[vertex];
  }
  if (std::ranges::contains(agreeing, mixed))
    file.not_read.emplace_back("normals that differ between a vertex's faces");
  file.mesh.normals = std::move(normals);
}

// Each vertex has a mask, red, green and blue.
bool add_paint(std::string_view digits, Mesh& mesh) {
  const std::size_t count = mesh.vertex_count();
  if (digits.size() != 8 * count || !mesh.vertex_attributes.empty()) return false;
  std::vector<Attribute> channels;
  for (const char* name : {"red", "green", "blue"}) {
    Array<std::uint8_t> values(count);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
      const char* pair = &digits[8 * vertex + 2 * (channels.size() + 1)];
      if (std::from_chars(pair, pair + 2, values[vertex], 16).ptr != pair + 2) return false;
    }
    channels.push_back({name, std::move(values)});
  }
  mesh.vertex_attributes = std::move(channels);
  return true;
}

void read_vertices(Lines& lines, const Survey& found, Tables& tables, MeshFile& file) {
  const Counts& total = found.total();
  tables.positions = Array<glm::dvec3>(total.positions);
  tables.texcoords = Array<glm::vec2>(total.texcoords);
  tables.normals = Array<glm::vec3>(total.normals);
  tables.colours.resize(found.before.size() - 1);
  lines.for_each_block([&](std::size_t block) {
    const Counts& from = found.before[block];
    const Counts& to = found.before[block + 1];
    if (to.positions > from.positions || to.texcoords > from.texcoords || to.normals > from.normals)
      tables.read_block(lines, block, from);
  });
  if (!ColourList::join(tables.colours, total.positions, file.mesh.vertex_attributes))
    file.not_read.emplace_back("vertex colours, some of which are not numbers");
  if (tables.has_weights) file.not_read.emplace_back("vertex weights");
  if (tables.has_depths) file.not_read.emplace_back("third texture coordinates");
}

std::vector<FaceReader> read_faces(Lines& lines, const Survey& found, const Tables& tables,
                                   Faces& faces) {
  faces.triangles = Array<Triangle>(found.total().faces);
  if (!tables.texcoords.empty()) faces.texcoords = Array<Texcoords>(found.total().faces);
  std::vector<FaceReader> readers(found.before.size() - 1);
  lines.for_each_block([&](std::size_t block) {
    Counts at = found.before[block];
    FaceReader reader;
    reader.block = {at.faces, found.before[block + 1].faces};
    if (reader.block.first == reader.block.last) return;
    const auto read = [&](Words& words) {
      const Statement statement = take_statement(words);
      if (statement == Statement::face) reader.read(words, at, tables, faces);
      at.add(statement);
    };
    lines.for_each_line(block, read, [&] { return fmt::format("face {}", at.faces + 1); });
    readers[block] = std::move(reader);
  });
  return readers;
}

}  // namespace
}  // namespace rill::formats::obj

namespace rill::formats {

void read_obj(Reading& reading) {
  MeshFile& file = reading.file;
  file.format = MeshFormat::obj;
  Lines lines(reading.bytes, true);
  obj::Survey found = obj::survey(lines, reading);
  check_vertex_count(found.total().positions, reading.bytes.size());
  obj::Tables tables;
  obj::read_vertices(lines, found, tables, file);
  lines.note_commas(reading);

  Faces faces;
  std::vector<obj::FaceReader> readers = obj::read_faces(lines, found, tables, faces);
  obj::FaceReader all;
  bool uses_normals = found.total().faces == 0 && tables.normals.size() == tables.positions.size();
  for (obj::FaceReader& reader : readers) {
    faces.blocks.push_back(std::move(reader.block));
    all.has_texcoords |= reader.has_texcoords;
    all.bad_texcoord = std::min(all.bad_texcoord, reader.bad_texcoord);
    all.bad_normal = std::min(all.bad_normal, reader.bad_normal);
    uses_normals |= !reader.normal_uses.empty();
  }
  const auto keeps = [&](const std::string& what, bool is_listed, bool is_used, std::size_t bad) {
    if (bad != nowhere)
      reading.note({bad, "a face uses missing or bad " + what + "; left all out"});
    const bool is_kept = is_used && bad == nowhere;
    if (is_listed && !is_kept) file.not_read.push_back(what);
    return is_kept;
  };

  file.mesh.positions = narrowed(std::move(tables.positions));
  if (!keeps("texture coordinates", !tables.texcoords.empty(), all.has_texcoords, all.bad_texcoord))
    faces.texcoords = {};
  if (keeps("normals", !tables.normals.empty(), uses_normals, all.bad_normal))
    obj::set_normals(readers, tables.normals, file);
  if (!found.painted.empty() && !obj::add_paint(found.painted, file.mesh))
    file.not_read.emplace_back("MRGB colours");
  faces.attributes = std::move(found.face_attributes);
  set_triangles(file.mesh, std::move(faces)).add_to(file.notes);
}

}  // namespace rill::formats
