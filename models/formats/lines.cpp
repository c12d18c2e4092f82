#include <rill/models/formats/lines.hpp>
#include <rill/runtime/parallel.hpp>

#include <atomic>

namespace rill::formats {
namespace {

// Whether a float's own shortest digits are those that gave the value.
bool prints_alike(float single, double value) {
  std::array<char, 32> digits{};
  double reread = 0;
  std::from_chars(digits.begin(), std::to_chars(digits.begin(), digits.end(), single).ptr, reread);
  return reread == value;
}

}  // namespace

Lines::Lines(std::string_view file, bool continues) : text_(file) {
  if (continues) join_continued_lines();
}

void Lines::join_continued_lines() {
  const std::string_view file = text_;
  Words words(file, text_start(file));
  for (std::size_t backslash = file.find('\\'); backslash != nowhere;
       backslash = file.find('\\', words.offset())) {
    const std::size_t newline = file.substr(0, backslash).find_last_of("\r\n");
    if (newline != nowhere) words = Words(file, newline + 1);
    const bool is_comment = !words.has_word();
    if (!words.rest_of_line().ends_with('\\') || is_comment) continue;
    const std::size_t last = file.rfind('\\', words.offset());
    while (words.take('\r')) {
    }
    words.take('\n');
    if (joined_.empty()) text_ = joined_ = file;
    std::fill(joined_.data() + last, joined_.data() + words.offset(), ' ');
  }
}

std::size_t Lines::cut_from(std::size_t offset) {
  constexpr std::size_t block_bytes = 1 << 17;
  starts_.clear();
  for (; offset < text_.size(); offset = text_.find('\n', offset + block_bytes))
    starts_.push_back(offset);
  commas_.assign(starts_.size(), nowhere);
  starts_.push_back(text_.size());
  return commas_.size();
}

void Lines::for_each_block(const std::function<void(std::size_t)>& body) const {
  std::vector<std::optional<Problem>> problems(commas_.size());
  detail::parallel_for(std::ssize(problems), 1, [&](std::int64_t block, std::int64_t end) {
    try {
      for (; block < end; ++block) body(block);
    } catch (const Problem& problem) {
      problems[block] = problem;
    }
  });
  for (const std::optional<Problem>& problem : problems)
    if (problem) throw Problem(*problem);
}

std::int64_t Lines::count_records(std::size_t block) {
  // Usually each line is a record, as its first byte tells. On bytes, this loop vectorises.
  const std::string_view text = text_.substr(starts_[block], starts_[block + 1] - starts_[block]);
  constexpr std::size_t piece = 224;
  std::int64_t count = 0;
  std::uint8_t lowest_first = 0xff;
  for (std::size_t begin = 0; begin + 1 < text.size(); begin += piece) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&text[begin]);
    const std::size_t size = std::min(piece, text.size() - 1 - begin);
    std::uint8_t in_piece = 0;
    for (std::size_t at = 0; at < size; ++at) {
      const std::uint8_t is_inside = bytes[at] == '\n' ? 0 : 0xff;
      in_piece += is_inside + 1;
      lowest_first = std::min<std::uint8_t>(lowest_first, bytes[at + 1] | is_inside);
    }
    count += in_piece;
  }
  bool has_bare_return = false;
  for (std::size_t at = 0; (at = text.find('\r', at)) != nowhere; ++at)
    has_bare_return |= at + 1 < text.size() && text[at + 1] != '\n';
  if (lowest_first > '#' && !has_bare_return) return count;

  count = 0;
  for_each_line(block, [&](Words& words) { count += words.has_word() ? 1 : 0; });
  return count;
}

void Lines::note_commas(Reading& reading) const {
  const auto first = std::ranges::min_element(commas_);
  if (first != commas_.end() && *first != nowhere)
    reading.note({*first, "read commas as decimal marks"});
}

std::string_view take_comment(Words& words) {
  words.take('#');
  return words.rest_of_line();
}

glm::dvec3 take_position(Words& words) {
  glm::dvec3 position;
  for (int axis = 0; axis < 3; ++axis) {
    if (!words.has_word()) throw BadRecord{"has fewer than three coordinates"};
    position[axis] = words.real<double>();
    if (!std::isfinite(position[axis]))
      throw BadRecord{fmt::format("has {} = {}, which is not finite", "xyz"[axis], position[axis])};
  }
  return position;
}

std::size_t take_numbers(Words& words, std::span<float> values) {
  std::size_t count = 0;
  for (; words.has_word(); ++count) {
    float value = 0;
    if (!words.try_number(value)) value = std::numeric_limits<float>::quiet_NaN();
    if (count < values.size()) values[count] = value;
  }
  return count;
}

decltype(Mesh::positions) narrowed(Array<glm::dvec3> positions) {
  if (positions.empty()) return {};
  const detail::Chunks chunks{std::ssize(positions), 1 << 15};
  Array<glm::vec3> singles(positions.size());
  std::vector<std::array<glm::dvec3, 2>> boxes(chunks.count());
  chunks.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
    glm::dvec3 low = positions[begin];
    glm::dvec3 high = low;
    for (std::int64_t at = begin; at < end; ++at) {
      singles[at] = positions[at];
      low = min(low, positions[at]);
      high = max(high, positions[at]);
    }
    boxes[chunk] = {low, high};
  });
  auto [low, high] = boxes.front();
  for (const auto& box : boxes) {
    low = min(low, box[0]);
    high = max(high, box[1]);
  }

  const double allowed = std::min(1e-6 * distance(low, high), 1e38);
  std::atomic<bool> loses = false;
  chunks.for_each([&](std::int64_t, std::int64_t begin, std::int64_t end) {
    for (std::int64_t at = begin; at < end && !loses; ++at) {
      for (int axis = 0; axis < 3; ++axis) {
        const float single = singles[at][axis];
        const double value = positions[at][axis];
        if (std::abs(single - value) > allowed && !prints_alike(single, value)) loses = true;
      }
    }
  });
  if (loses) return positions;
  return singles;
}

void refuse_start(std::string_view file, std::string_view what) {
  const std::size_t start = text_start(file);
  throw Problem{start, fmt::format("not {}: it starts with {}", what,
                                   excerpt(Words(file, start).rest_of_line()))};
}

}  // namespace rill::formats
