#include <rill/models/formats/faces.hpp>
#include <rill/models/formats/reading.hpp>
#include <rill/models/ply/binary_cursor.hpp>
#include <rill/models/ply/extras.hpp>
#include <rill/models/ply/text_cursor.hpp>

namespace rill::formats::ply {
namespace {

using Kind = Element::Kind;

struct Body {
  Mesh mesh;
  FaceDefects defects;
  std::vector<Problem> notes;
  std::vector<std::string> not_read;
};

// Counts that the file has no room for must not size any array. Skipping through such a file finds
// the record where it ends. It gets through only if lists are shorter than we suppose here.
template <class Cursor>
void check_counts(Cursor cursor, const Header& header) {
  double size = 0;
  for (const Element& element : header.elements) {
    std::size_t record_size = 0;
    for (const Property& property : element.properties) {
      record_size += Cursor::least_size(property.length_type.value_or(property.type));
      if (property.role == Role::corners) record_size += 3 * Cursor::least_size(property.type);
    }
    size += static_cast<double>(element.count) * static_cast<double>(record_size);
  }
  if (size <= static_cast<double>(cursor.remaining())) return;
  for (const Element& element : header.elements) skip_records(cursor, element, 0, element.count);
}

bool needs_double(const Element& vertices) {
  return std::ranges::any_of(vertices.properties, [](const Property& property) {
    return property.is_position() && !fits_float(property.type);
  });
}

template <class Real, class Cursor>
Array<Vec3<Real>> read_vertices(Cursor& cursor, const Element& element, Extras& extras) {
  Array<Vec3<Real>> positions(element.count);
  const auto read_block = [&](Cursor& part, std::int64_t first, std::int64_t last) {
    Faults faults;
    read_records(part, element, first, last, [&](std::int64_t vertex, const Property& property) {
      if (!property.is_position()) return extras.read(part, vertex, property, faults);
      const Real value = part.template real<Real>(property.type);
      if (!std::isfinite(value))
        throw BadRecord{fmt::format("has {} = {}, which is not finite", property.name, value)};
      positions[vertex][static_cast<int>(property.role)] = value;
    });
    return faults;
  };
  for (const Faults& faults : read_in_blocks(cursor, element, read_block)) extras.add(faults);
  return positions;
}

// Returns false if they are not pairs of numbers.
template <class Cursor>
bool read_texcoords(Cursor& cursor, const Property& property, std::vector<glm::vec2>& pairs) {
  const std::int64_t length = read_length(cursor, property);
  bool is_good = length % 2 == 0;
  pairs.clear();
  for (std::int64_t at = 0; at < length; ++at) {
    if (at % 2 == 0) pairs.emplace_back(0);
    is_good &= cursor.single(property.type, pairs.back()[static_cast<int>(at % 2)]);
  }
  return is_good;
}

struct FacesRead {
  FaceBlock block;
  Faults faults;
  bool has_texcoords = false;
};

template <class Cursor>
FacesRead read_face_block(Cursor& cursor, const Element& element, FacesRead result,
                          std::int64_t vertex_count, Faces& faces, Extras& extras) {
  const Property* const texcoord = extras.texcoord();
  std::size_t size = 0;
  std::vector<glm::vec2> pairs;
  const auto read = [&](std::int64_t face, const Property& property) {
    if (property.role == Role::corners) {
      size = read_length(cursor, property);
      faces.set_corners(result.block, face, size,
                        [&] { return checked_index(cursor.integer(property.type), vertex_count); });
    } else if (property.role != Role::texcoords) {
      extras.read(cursor, face, property, result.faults);
    } else if (!read_texcoords(cursor, property, pairs)) {
      result.faults.add(property, face, cursor.offset());
    }
  };
  const auto finish = [&](std::int64_t face) {
    if (texcoord == nullptr) return;
    result.has_texcoords |= !pairs.empty();
    if (!pairs.empty() && pairs.size() != size) result.faults.add(*texcoord, face, cursor.offset());
    pairs.resize(size, glm::vec2(0));
    faces.set_texcoords(result.block, face, pairs);
  };
  std::int64_t first = result.block.first;
  const std::int64_t last = result.block.last;
  if constexpr (!std::is_same_v<Cursor, TextCursor>)
    first = cursor.take_triangles(element, first, last, vertex_count, faces.triangles.data());
  read_records(cursor, element, first, last, read, finish);
  return result;
}

template <class Cursor>
void read_faces(Cursor& cursor, const Element& element, std::int64_t vertex_count, Faces& faces,
                Extras& extras) {
  faces.triangles = Array<Triangle>(element.count);
  if (extras.texcoord() != nullptr) faces.texcoords = Array<Texcoords>(element.count);
  const auto read_block = [&](Cursor& part, std::int64_t first, std::int64_t last) {
    return read_face_block(part, element, {{first, last}, {}}, vertex_count, faces, extras);
  };
  bool has_texcoords = false;
  for (FacesRead& each : read_in_blocks(cursor, element, read_block)) {
    faces.blocks.push_back(std::move(each.block));
    extras.add(each.faults);
    has_texcoords |= each.has_texcoords;
  }
  if (!has_texcoords || extras.is_spoilt(*extras.texcoord())) faces.texcoords = {};
}

template <class Cursor>
void read_strips(Cursor& cursor, const Element& element, std::int64_t vertex_count, Faces& faces,
                 Extras& extras) {
  Faults faults;
  read_records(cursor, element, 0, element.count, [&](std::int64_t at, const Property& property) {
    if (property.role != Role::corners) return extras.read(cursor, at, property, faults);
    StripCutter strip(faces.from_strips);
    for (std::int64_t left = read_length(cursor, property); left > 0; --left) {
      const std::int64_t index = cursor.integer(property.type);
      // The second is -1 in an unsigned list.
      if (index == -1 || index == most_vertices) {
        strip.restart();
      } else {
        strip.add(checked_index(index, vertex_count));
      }
    }
    if (extras.has_attributes()) faces.strip_places.resize(faces.from_strips.size(), at);
  });
  extras.add(faults);
}

template <class Cursor>
Body read_elements(Cursor& cursor, const Header& header) {
  check_counts(cursor, header);
  const Element* vertices = header.find(Kind::vertices);
  const std::int64_t vertex_count = vertices == nullptr ? 0 : vertices->count;
  if (vertices != nullptr) check_vertex_count(vertex_count, vertices->offset);

  Body body;
  Faces faces;
  for (const Element& element : header.elements) {
    Extras extras(element);
    const std::int64_t long_before = cursor.long_records();
    switch (element.kind) {
      case Kind::vertices:
        if (needs_double(element)) {
          body.mesh.positions = read_vertices<double>(cursor, element, extras);
        } else {
          body.mesh.positions = read_vertices<float>(cursor, element, extras);
        }
        body.mesh.normals = extras.take_normals();
        break;
      case Kind::faces: read_faces(cursor, element, vertex_count, faces, extras); break;
      case Kind::strips: read_strips(cursor, element, vertex_count, faces, extras); break;
      case Kind::other: skip_records(cursor, element, 0, element.count); break;
    }
    if (element.count > 0 && cursor.long_records() - long_before == element.count)
      extras.distrust_attributes();
    extras.move_attributes(&element == vertices ? body.mesh.vertex_attributes : faces.attributes);
    extras.report(body.not_read, body.notes);
  }
  body.defects = set_triangles(body.mesh, std::move(faces));
  for (const Problem& note : cursor.notes()) body.notes.push_back(note);
  return body;
}

// Some writers wrap records across lines. But a file that merely lacks a value would be read out of
// step this way, so any sign of that rules this reading out.
std::optional<Body> try_without_lines(std::string_view file, const Header& header) {
  try {
    TextCursor cursor(file, header.size, TextCursor::Layout::words);
    Body body = read_elements(cursor, header);
    if (body.defects.too_few_corners > 0 || cursor.has_further_lines()) return std::nullopt;
    body.notes.insert(body.notes.begin(),
                      {header.size, "the records are not one to a line; ignored the line ends"});
    return body;
  } catch (const Problem&) {
    return std::nullopt;
  }
}

Body read_text(std::string_view file, const Header& header) {
  try {
    TextCursor cursor(file, header.size, TextCursor::Layout::lines);
    Body body = read_elements(cursor, header);
    // A wrapped face whose line starts with index 0, 1 or 2 passes for one of that many corners.
    if (body.defects.too_few_corners == 0) return body;
    return try_without_lines(file, header).value_or(std::move(body));
  } catch (const Problem&) {
    std::optional<Body> body = try_without_lines(file, header);
    if (!body) throw;
    return std::move(*body);
  }
}

template <std::endian Order>
Body read_binary(std::string_view file, const Header& header) {
  BinaryCursor<Order> cursor(file, header.size);
  return read_elements(cursor, header);
}

Body read_body(std::string_view file, const Header& header) {
  if (header.format == MeshFormat::ply_ascii) return read_text(file, header);
  return header.format == MeshFormat::ply_big_endian
             ? read_binary<std::endian::big>(file, header)
             : read_binary<std::endian::little>(file, header);
}

}  // namespace
}  // namespace rill::formats::ply

namespace rill::formats {

void read_ply(Reading& reading) {
  ply::Header header = ply::parse_header(reading.bytes);
  if (header.format != MeshFormat::ply_ascii) reading.binary_from = header.size;
  ply::Body body = ply::read_body(reading.bytes, header);

  MeshFile& file = reading.file;
  file.format = header.format;
  file.mesh = std::move(body.mesh);
  file.mesh.annotations = std::move(header.annotations);
  file.not_read = std::move(body.not_read);
  if (header.has_obj_info) file.not_read.emplace_back("obj_info");
  for (const auto* problems : {&header.notes, &body.notes})
    for (const Problem& note : *problems) reading.note(note);
  body.defects.add_to(file.notes);
}

}  // namespace rill::formats
