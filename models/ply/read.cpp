#include <rill/models/file_error.hpp>
#include <rill/models/input_file.hpp>
#include <rill/models/ply.hpp>
#include <rill/models/ply/binary_cursor.hpp>
#include <rill/models/ply/faces.hpp>
#include <rill/models/ply/text_cursor.hpp>
#include <rill/models/printable.hpp>

#include <limits>

namespace rill::ply {
namespace {

using Kind = Element::Kind;

constexpr std::int64_t most_vertices = std::numeric_limits<std::uint32_t>::max();

struct Body {
  Mesh mesh;
  FaceDefects defects;
  std::vector<Problem> notes;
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
    return property.role != Role::none && !fits_float(property.type);
  });
}

template <class Real, class Cursor>
Array<Vec3<Real>> read_positions(Cursor& cursor, const Element& element) {
  Array<Vec3<Real>> positions(element.count);
  read_in_blocks(cursor, element, [&](Cursor& part, std::int64_t first, std::int64_t last) {
    read_records(part, element, first, last, [&](std::int64_t vertex, const Property& property) {
      const Real value = part.template real<Real>(property.type);
      if (!std::isfinite(value))
        throw BadRecord{fmt::format("has {} = {}, which is not finite", property.name, value)};
      positions[vertex][static_cast<int>(property.role)] = value;
    });
    return std::monostate{};
  });
  return positions;
}

[[noreturn]] void refuse_index(std::int64_t index, std::int64_t vertex_count) {
  throw BadRecord{fmt::format("uses index {}, but there are {} vertices", index, vertex_count)};
}

std::uint32_t checked_index(std::int64_t index, std::int64_t vertex_count) {
  if (index < 0 || index >= vertex_count) refuse_index(index, vertex_count);
  return static_cast<std::uint32_t>(index);
}

template <class Cursor>
void read_faces(Cursor& cursor, const Element& element, std::int64_t vertex_count, Faces& faces) {
  faces.triangles = Array<Triangle>(element.count);
  const auto read_block = [&](Cursor& part, std::int64_t first, std::int64_t last) {
    FaceBlock block{first, last, {}, {}};
    read_records(part, element, first, last, [&](std::int64_t face, const Property& property) {
      const auto corner = [&] { return checked_index(part.integer(property.type), vertex_count); };
      const std::size_t size = read_length(part, property);
      if (size == 3) {
        for (int at = 0; at < 3; ++at) faces.triangles[face][at] = corner();
      } else {
        block.polygons.push_back({face, size});
        for (std::size_t at = 0; at < size; ++at) block.corners.push_back(corner());
      }
    });
    return block;
  };
  faces.blocks = read_in_blocks(cursor, element, read_block);
}

template <class Cursor>
void read_strips(Cursor& cursor, const Element& element, std::int64_t vertex_count, Faces& faces) {
  read_records(cursor, element, 0, element.count, [&](std::int64_t, const Property& property) {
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
  });
}

template <class Cursor>
Body read_elements(Cursor& cursor, const Header& header) {
  check_counts(cursor, header);
  const Element* vertices = header.find(Kind::vertices);
  const std::int64_t vertex_count = vertices == nullptr ? 0 : vertices->count;
  if (vertex_count > most_vertices)
    throw Problem{vertices->offset, fmt::format("there are {} vertices, and the limit is {}",
                                                vertex_count, most_vertices)};

  Body body;
  Faces faces;
  for (const Element& element : header.elements) {
    switch (element.kind) {
      case Kind::vertices:
        if (needs_double(element)) {
          body.mesh.positions = read_positions<double>(cursor, element);
        } else {
          body.mesh.positions = read_positions<float>(cursor, element);
        }
        break;
      case Kind::faces: read_faces(cursor, element, vertex_count, faces); break;
      case Kind::strips: read_strips(cursor, element, vertex_count, faces); break;
      case Kind::other: skip_records(cursor, element, 0, element.count); break;
    }
  }
  body.defects = set_triangles(body.mesh, std::move(faces));
  body.notes = cursor.notes();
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
  if (header.format == PlyFormat::ascii) return read_text(file, header);
  return header.format == PlyFormat::binary_big_endian
             ? read_binary<std::endian::big>(file, header)
             : read_binary<std::endian::little>(file, header);
}

// "line 12: cause", or "byte 3456: cause" in binary data.
std::string describe(const Problem& problem, std::string_view file, const Header& header) {
  if (header.format != PlyFormat::ascii && problem.offset >= header.size)
    return fmt::format("byte {}: {}", problem.offset, problem.cause);
  const std::string_view before = file.substr(0, problem.offset);
  const auto line_ends =
      std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
  return fmt::format("line {}: {}", line_ends + 1, problem.cause);
}

std::vector<std::string> describe_notes(std::string_view file, const Header& header,
                                        const Body& body) {
  std::vector<std::string> notes;
  for (const auto* problems : {&header.notes, &body.notes})
    for (const Problem& note : *problems) notes.push_back(printable(describe(note, file, header)));

  const auto add_count = [&](std::string_view format, std::int64_t count) {
    if (count > 0) notes.push_back(fmt::format(fmt::runtime(format), count, count == 1 ? "" : "s"));
  };
  add_count("dropped {} face{} of fewer than three corners", body.defects.too_few_corners);
  add_count("cut {} tangled polygon{} into triangles that may overlap", body.defects.tangled);
  return notes;
}

std::vector<PlyFile::Element> describe_elements(const Header& header) {
  std::vector<PlyFile::Element> elements;
  for (const Element& element : header.elements) {
    elements.push_back({std::string(element.name), element.count, {}});
    for (const Property& property : element.properties)
      elements.back().properties.push_back(
          {std::string(property.name), property.type_name, property.role != Role::none});
  }
  return elements;
}

}  // namespace
}  // namespace rill::ply

namespace rill {

PlyFile read_ply(const std::filesystem::path& path) {
  InputFile input(path);
  std::string_view file = input.first(ply::signature_size);
  ply::Header header;
  try {
    ply::check_signature(file);
    file = input.all();
    header = ply::parse_header(file);
    ply::Body body = ply::read_body(file, header);
    return {.mesh = std::move(body.mesh),
            .format = header.format,
            .elements = ply::describe_elements(header),
            .comments = {header.comments.begin(), header.comments.end()},
            .notes = ply::describe_notes(file, header, body)};
  } catch (const ply::Problem& problem) {
    throw_file_error(path, ply::describe(problem, file, header));
  } catch (const SizeError& error) {
    throw_file_error(path, error.what());
  } catch (const std::bad_alloc&) {
    throw_cannot("read", path, ENOMEM);
  }
}

}  // namespace rill
