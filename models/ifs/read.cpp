// Fractint's .ifs files: entries of the form `name (kind) { numbers }`, and comments after `;`.

#include <rill/models/file_error.hpp>
#include <rill/models/formats/reading.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/models/ifs.hpp>
#include <rill/models/input_file.hpp>

#include <glm/gtc/type_ptr.hpp>

namespace rill {
namespace formats::fractint {
namespace {

constexpr std::size_t largest_file = 64'000'000;

enum class Kind : std::uint8_t { plane, space, barycentric };

struct Entry {
  std::string name;
  Kind kind = Kind::plane;
  std::size_t start = 0;  // of the body
  std::string body = {};
};

struct Number {
  double value;
  std::size_t offset;
};

/// Blanks take their place, so that offsets stay as they are. DOS ends a file with Ctrl-Z.
std::string without_comments(std::string_view file) {
  std::string text(file.substr(0, file.find_last_not_of('\x1a') + 1));
  std::fill_n(text.begin(), text.starts_with("\xef\xbb\xbf") ? 3 : 0, ' ');
  bool is_comment = false;
  for (char& c : text) {
    is_comment = c == ';' || (is_comment && !is_line_end(c));
    if (is_comment || c == '\f') c = ' ';
  }
  return text;
}

Entry entry_named(std::string_view heading) {
  Entry entry;
  if (const std::size_t open = heading.rfind('('); open != nowhere) {
    std::string kind(heading.substr(open));
    std::erase_if(kind, is_space);
    if (matches(kind, "(3d)")) entry.kind = Kind::space;
    if (matches(kind, "(barycentric)")) entry.kind = Kind::barycentric;
    if (entry.kind != Kind::plane || matches(kind, "(2d)")) heading = heading.substr(0, open);
  }
  // Any lines before the name's are stray text.
  Words words(heading, 0);
  for (words.skip_space(); words.remaining() > 0; words.skip_space()) {
    entry.name = words.rest_of_line();
  }
  return entry;
}

std::vector<Entry> entries_in(std::string_view text) {
  std::vector<Entry> entries;
  std::size_t at = 0;
  for (std::size_t open = 0; (open = text.find_first_of("{}", at)) != nowhere;) {
    if (text[open] == '}') throw Problem{open, "there is a } with no { before it"};
    Entry entry = entry_named(text.substr(at, open - at));
    const bool is_comment = entry.name.empty() || matches(entry.name, "comment");
    const std::size_t close = text.find_first_of(is_comment ? "}" : "{}", open + 1);
    if (close == nowhere || text[close] == '{') {
      throw Problem{open, fmt::format("the {{ of {} is not closed", excerpt(entry.name))};
    }
    entry.start = open + 1;
    entry.body = text.substr(entry.start, close - entry.start);
    if (!is_comment) entries.push_back(std::move(entry));
    at = close + 1;
  }
  if (entries.empty()) throw Problem{0, "there is no system, of the form NAME { NUMBERS }"};
  return entries;
}

std::vector<Number> numbers_in(const Entry& entry) {
  // Commas may separate numbers. Where there is no point at all, those within one are decimal.
  std::string body = entry.body + ' ';
  const bool has_points = body.find('.') != nowhere;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (body[at] == ',' && (has_points || is_space(body[at + 1]))) body[at] = ' ';
  }
  std::vector<Number> numbers;
  Words words(body, 0, true);
  for (words.skip_space(); words.remaining() > 0; words.skip_space()) {
    const std::size_t offset = entry.start + words.offset();
    try {
      numbers.push_back({words.real<double>(), offset});
      if (!std::isfinite(numbers.back().value)) throw BadRecord{"has a number that is not finite"};
    } catch (const BadRecord& bad) {
      throw Problem{offset, fmt::format("{} {}", excerpt(entry.name), bad.predicate)};
    }
  }
  return numbers;
}

/// Thirds are written as .33, so columns that nearly sum to 1 are made to.
glm::dmat3 with_unit_columns(glm::dmat3 matrix, std::size_t offset) {
  for (int column = 0; column < 3; ++column) {
    const double sum = dot(matrix[column], glm::dvec3(1));
    if (std::abs(sum - 1) > 0.02) {
      throw Problem{offset, fmt::format("column {} of a barycentric matrix sums to {:g}, not 1; "
                                        "write it row by row, with the corners as its columns",
                                        column + 1, sum)};
    }
    matrix[column] /= sum;
  }
  return matrix;
}

Ifs system_of(const Entry& entry) {
  constexpr std::array<std::pair<std::size_t, const char*>, 3> forms{
      {{7, "a 2D map is 7: a b c d e f p"},
       {13, "a (3D) map is 13: a matrix, an offset and p"},
       {9, "a (barycentric) map is 9: a matrix alone"}}};
  const auto [length, form] = forms[static_cast<int>(entry.kind)];
  const std::vector<Number> numbers = numbers_in(entry);
  if (numbers.empty() || numbers.size() % length != 0) {
    throw Problem{entry.start, fmt::format("{} has {} numbers, but {}", excerpt(entry.name),
                                           numbers.size(), form)};
  }
  Ifs ifs{entry.name, {}};
  std::vector<glm::dmat3> matrices;
  for (std::size_t first = 0; first < numbers.size(); first += length) {
    std::array<double, 13> n{};
    std::ranges::transform(std::span(numbers).subspan(first, length), n.begin(), &Number::value);
    const glm::dmat3 matrix = transpose(glm::make_mat3(n.data()));
    if (entry.kind == Kind::plane) {
      ifs.maps.push_back(plane_map(n[0], n[1], n[2], n[3], n[4], n[5], n[6]));
      ifs.normal = {0, 0, 1};
    } else if (entry.kind == Kind::space) {
      ifs.maps.push_back({matrix, {n[9], n[10], n[11]}, n[12]});
    } else {
      matrices.push_back(with_unit_columns(matrix, numbers[first].offset));
    }
  }
  return matrices.empty() ? ifs : barycentric_ifs(entry.name, matrices);
}

}  // namespace
}  // namespace formats::fractint

std::vector<IfsEntry> read_ifs(const std::filesystem::path& path) {
  namespace fractint = formats::fractint;
  InputFile file(path);
  const std::string_view bytes = file.all(fractint::largest_file);
  const auto text = std::make_shared<const std::string>(fractint::without_comments(bytes));
  const auto with_lines = [=](const auto& parse) {
    try {
      return parse();
    } catch (...) {
      formats::Reading{*text}.rethrow_for(path);
    }
  };
  return with_lines([&] {
    formats::refuse_look_alikes(bytes);
    if (bytes.find('\0') != formats::nowhere) throw_file_error(path, "not a text file");
    std::vector<IfsEntry> entries;
    for (const fractint::Entry& entry : fractint::entries_in(*text)) {
      entries.push_back({entry.name, [=] { return with_lines([&] { return system_of(entry); }); }});
    }
    return entries;
  });
}

}  // namespace rill
