#include <rill/models/ply/header.hpp>

#include <charconv>
#include <utility>

namespace rill::ply {
namespace {

using namespace std::string_view_literals;
using Kind = Element::Kind;

constexpr std::string_view blanks = " \t";
constexpr std::string_view line_ends = "\r\n";
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// `keyword` is in lower case.
bool matches(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, {},
                            [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
}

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

PlyFormat parse_format(Line& line) {
  const std::string_view name = line.take_word();
  using enum PlyFormat;
  for (const PlyFormat format : {ascii, binary_little_endian, binary_big_endian})
    if (matches(name, format_name(format))) return format;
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

Role role_of(Kind kind, std::string_view name) {
  if (kind == Kind::vertices) {
    if (matches(name, "x")) return Role::x;
    if (matches(name, "y")) return Role::y;
    if (matches(name, "z")) return Role::z;
  } else if (kind != Kind::other) {
    if (matches(name, "vertex_indices") || matches(name, "vertex_index")) return Role::corners;
  }
  return Role::none;
}

bool has_role(const Element& element, Role role) {
  return std::ranges::count(element.properties, role, &Property::role) > 0;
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

  Property property;
  std::string_view type = line.take_word();
  if (matches(type, "list")) {
    const std::string_view length_type = line.take_word();
    property.length_type = parse_type(line, length_type);
    property.type_name = fmt::format("list {} ", length_type);
    type = line.take_word();
  }
  property.type = parse_type(line, type);
  property.type_name += type;
  property.name = line.rest();
  if (property.name.empty()) line.refuse("the property has no name");

  property.role = role_of(element.kind, property.name);
  if (property.role != Role::none) {
    const bool needs_list = property.role == Role::corners;
    if (property.length_type.has_value() != needs_list)
      line.refuse(fmt::format("{} must {}be a list", property.name, needs_list ? "" : "not "));
    if (has_role(element, property.role))
      line.refuse(fmt::format("there is a second {} property", property.name));
  }
  element.properties.push_back(std::move(property));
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

// What follows the word "ply", if that is the first word.
std::optional<std::string_view> after_signature(std::string_view text) {
  constexpr std::string_view white_space = " \t\r\n";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  skip_any(text, white_space);
  if (!matches(take_until_any(text, white_space), "ply")) return std::nullopt;
  return text;
}

}  // namespace

const Element* Header::find(Kind kind) const {
  const auto found = std::ranges::find(elements, kind, &Element::kind);
  return found == elements.end() ? nullptr : &*found;
}

void check_signature(std::string_view start) {
  if (after_signature(start)) return;
  if (start.empty()) throw Problem{0, "the file is empty"};

  constexpr std::string_view utf16 = "UTF-16 text; save it as ASCII or UTF-8";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> look_alikes{{
      {"\x1f\x8b", "compressed with gzip; unpack it first"},
      {"\xfd\x37zXZ", "compressed with xz; unpack it first"},
      {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"},
      {"BZh", "compressed with bzip2; unpack it first"},
      {"PK\x03\x04", "a zip archive; unpack it first"},
      {"\xff\xfe", utf16},
      {"\xfe\xff", utf16},
      {"p\0l\0y"sv, utf16},
      {"\0p\0l\0y"sv, utf16},
      {"version https://git-lfs", "a Git LFS pointer; fetch the model with git lfs pull"},
  }};
  for (const auto& [signature, what] : look_alikes)
    if (start.starts_with(signature)) throw Problem{0, fmt::format("the file is {}", what)};
  skip_any(start, line_ends);
  throw Problem{0, fmt::format("not a PLY file: it starts with {} instead of \"ply\"",
                               excerpt(take_until_any(start, line_ends)))};
}

Header parse_header(std::string_view file) {
  Header header;
  std::optional<PlyFormat> format;
  std::string_view rest = after_signature(file).value_or("");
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
    } else if (matches(keyword, "comment") || matches(keyword, "obj_info")) {
      header.comments.push_back(line.rest());
    } else if (matches(keyword, "end_header")) {
      if (!format) line.refuse("the header has no format line");
      std::ranges::for_each(header.elements, check_roles);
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

}  // namespace rill::ply

namespace rill {

std::string_view format_name(PlyFormat format) {
  constexpr std::array names{"ascii", "binary_little_endian", "binary_big_endian"};
  return names.at(static_cast<std::size_t>(format));
}

}  // namespace rill
