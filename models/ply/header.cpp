#include <rill/models/formats/lines.hpp>
#include <rill/models/ply/header.hpp>

#include <charconv>
#include <set>
#include <utility>

namespace rill::formats::ply {
namespace {

using Kind = Element::Kind;

// Several times what a model's learnt features take. Each is an array, and is refined by itself.
constexpr std::size_t most_properties = 10'000;

constexpr std::string_view blanks = " \t";
constexpr std::string_view line_ends = "\r\n";

void skip_any(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

std::string_view take_until_any(std::string_view& text, std::string_view characters) {
  const std::string_view taken = text.substr(0, text.find_first_of(characters));
  text.remove_prefix(taken.size());
  return taken;
}

// One line of the header, taken word by word.
class Line {
 public:
  Line(std::string_view text, std::size_t offset) : rest_(text), offset_(offset) {
    rest_ = rest_.substr(0, rest_.find_last_not_of(blanks) + 1);
    skip_any(rest_, blanks);
  }

  std::string_view rest() const { return rest_; }
  std::size_t offset() const { return offset_; }

  std::string_view take_word() {
    const std::string_view word = take_until_any(rest_, blanks);
    skip_any(rest_, blanks);
    return word;
  }

  [[noreturn]] void refuse(std::string cause) const { throw Problem{offset_, std::move(cause)}; }

 private:
  std::string_view rest_;
  std::size_t offset_;
};

MeshFormat parse_format(Line& line) {
  const std::string_view name = line.take_word();
  using enum MeshFormat;
  for (const MeshFormat format : {ply_ascii, ply, ply_big_endian})
    if (matches(name, format_keyword(format))) return format;
  line.refuse(fmt::format("the format is {}, not ascii, binary_little_endian or binary_big_endian",
                          excerpt(name)));
}

Scalar parse_type(const Line& line, std::string_view name) {
  // In the order of Scalar.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> names{
      {{"char", "int8"},
       {"uchar", "uint8"},
       {"short", "int16"},
       {"ushort", "uint16"},
       {"int", "int32"},
       {"uint", "uint32"},
       {"int64", "int64"},
       {"uint64", "uint64"},
       {"float", "float32"},
       {"double", "float64"}}};
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (matches(name, names[at].first) || matches(name, names[at].second))
      return static_cast<Scalar>(at);
  }
  line.refuse(fmt::format("{} is not a PLY type", excerpt(name)));
}

Kind kind_of(std::string_view name) {
  if (matches(name, "vertex")) return Kind::vertices;
  if (matches(name, "face")) return Kind::faces;
  return matches(name, "tristrips") ? Kind::strips : Kind::other;
}

bool has_role(const Element& element, Role role) {
  return std::ranges::contains(element.properties, role, &Property::role);
}

void add_element(Header& header, Line& line) {
  Element element;
  element.name = line.take_word();
  element.kind = kind_of(element.name);
  element.offset = line.offset();
  if (element.kind != Kind::other && header.find(element.kind) != nullptr)
    line.refuse(fmt::format("there is a second {} element", element.name));

  const std::string_view count = line.rest();
  const auto [end, error] = std::from_chars(count.begin(), count.end(), element.count);
  if (error != std::errc() || end != count.end() || element.count < 0)
    line.refuse(fmt::format("{} is not a possible count for element {}", excerpt(count),
                            excerpt(element.name)));
  header.elements.push_back(element);
}

void add_property(Header& header, Line& line) {
  if (header.elements.empty()) line.refuse("a property comes before any element");
  Element& element = header.elements.back();
  if (element.properties.size() == most_properties) {
    line.refuse(fmt::format("element {} is past the limit of {} properties", excerpt(element.name),
                            count_text(most_properties)));
  }

  Property property;
  std::string_view type = line.take_word();
  if (matches(type, "list")) {
    const std::string_view length_type = line.take_word();
    property.length_type = parse_type(line, length_type);
    type = line.take_word();
  }
  property.type = parse_type(line, type);
  property.name = line.rest();
  if (property.name.empty()) line.refuse("the property has no name");

  property.role = role_of(element.kind, property.name);
  if (property.role <= Role::corners) {
    const bool needs_list = property.role == Role::corners;
    if (property.length_type.has_value() != needs_list)
      line.refuse(fmt::format("{} must {}be a list", property.name, needs_list ? "" : "not "));
    if (has_role(element, property.role))
      line.refuse(fmt::format("there is a second {} property", property.name));
  } else if (property.length_type.has_value() != (property.role == Role::texcoords)) {
    const bool is_attribute = !property.length_type && element.kind != Kind::other;
    property.role = is_attribute ? Role::attribute : Role::none;
  }
  element.properties.push_back(property);
}

void add_comment(Annotations& annotations, Line& line) {
  const std::string_view text = line.rest();
  if (matches(line.take_word(), "texturefile") && !line.rest().empty()) {
    annotations.texture_files.emplace_back(line.rest());
  } else {
    annotations.comments.emplace_back(text);
  }
}

// A name or a role goes to the first property that asks for it, and a normal needs all its axes.
void settle_roles(Element& element) {
  const bool has_normals =
      has_role(element, Role::nx) && has_role(element, Role::ny) && has_role(element, Role::nz);
  std::set<std::string_view> names;
  std::set<Role> roles;
  for (Property& property : element.properties) {
    const bool is_repeat = !roles.insert(property.role).second;
    if (property.is_normal() && (is_repeat || !has_normals)) property.role = Role::attribute;
    if (property.role == Role::texcoords && is_repeat) property.role = Role::none;
    if (!names.insert(property.name).second && property.role == Role::attribute)
      property.role = Role::none;
  }
}

// A mesh has one set of face attributes: those of the faces if there are any, else the strips'.
void settle_strips(Header& header) {
  const Element* faces = header.find(Kind::faces);
  const Kind loser = faces != nullptr && faces->count > 0 ? Kind::strips : Kind::faces;
  for (Element& element : header.elements) {
    for (Property& property : element.properties)
      if (element.kind == loser && property.role != Role::corners) property.role = Role::none;
  }
}

void check_roles(const Element& element) {
  if (element.count == 0 || element.kind == Kind::other) return;
  const auto require = [&](Role role, std::string_view name) {
    if (!has_role(element, role))
      throw Problem{element.offset,
                    fmt::format("element {} has no property {}", element.name, name)};
  };
  if (element.kind == Kind::vertices) {
    require(Role::x, "x");
    require(Role::y, "y");
    require(Role::z, "z");
  } else {
    require(Role::corners, "vertex_indices");
  }
}

// Binary data may start with any byte, so exactly one line end is skipped, and a header of bare CRs
// does not claim a following LF.
std::size_t data_offset(std::string_view file, std::size_t line_start, std::size_t line_end) {
  const std::size_t after_returns = file.find_first_not_of('\r', line_end);
  if (file[line_start - 1] == '\n' && after_returns < file.size() && file[after_returns] == '\n')
    return after_returns + 1;
  return std::min(line_end + 1, file.size());
}

}  // namespace

const Element* Header::find(Kind kind) const {
  const auto found = std::ranges::find(elements, kind, &Element::kind);
  return found == elements.end() ? nullptr : &*found;
}

std::string_view format_keyword(MeshFormat format) {
  if (format == MeshFormat::ply_ascii) return "ascii";
  return format == MeshFormat::ply ? "binary_little_endian" : "binary_big_endian";
}

Role role_of(Kind kind, std::string_view name) {
  using enum Role;
  constexpr std::array<std::pair<std::string_view, Role>, 9> of_vertices{{{"x", x},
                                                                          {"y", y},
                                                                          {"z", z},
                                                                          {"nx", nx},
                                                                          {"ny", ny},
                                                                          {"nz", nz},
                                                                          {"normal_x", nx},
                                                                          {"normal_y", ny},
                                                                          {"normal_z", nz}}};
  if (kind == Kind::other) return none;
  if (kind == Kind::vertices) {
    for (const auto& [known, role] : of_vertices)
      if (matches(name, known)) return role;
    return attribute;
  }
  if (matches(name, "vertex_indices") || matches(name, "vertex_index")) return corners;
  return kind == Kind::faces && matches(name, "texcoord") ? texcoords : attribute;
}

Header parse_header(std::string_view file) {
  Header header;
  std::optional<MeshFormat> format;
  std::string_view rest = file.substr(text_start(file));
  if (!matches(take_until_any(rest, " \t\r\n"), "ply")) refuse_start(file, "a PLY file");
  for (skip_any(rest, line_ends); !rest.empty(); skip_any(rest, line_ends)) {
    const std::size_t offset = file.size() - rest.size();
    const std::string_view text = take_until_any(rest, line_ends);
    Line line(text, offset);
    const std::string_view keyword = line.take_word();
    if (matches(keyword, "format")) {
      format = parse_format(line);
    } else if (matches(keyword, "element")) {
      add_element(header, line);
    } else if (matches(keyword, "property")) {
      add_property(header, line);
    } else if (matches(keyword, "comment")) {
      add_comment(header.annotations, line);
    } else if (matches(keyword, "obj_info")) {
      header.has_obj_info = true;
    } else if (matches(keyword, "end_header")) {
      if (!format) line.refuse("the header has no format line");
      std::ranges::for_each(header.elements, check_roles);
      std::ranges::for_each(header.elements, settle_roles);
      settle_strips(header);
      header.format = *format;
      header.size = data_offset(file, offset, offset + text.size());
      return header;
    } else if (!keyword.empty() && header.notes.empty()) {
      header.notes.push_back(
          {offset, fmt::format("ignored header lines that are not PLY, first {}", excerpt(text))});
    }
  }
  throw Problem{header.notes.empty() ? file.size() : header.notes.front().offset,
                "the header stops without an end_header line"};
}

}  // namespace rill::formats::ply
