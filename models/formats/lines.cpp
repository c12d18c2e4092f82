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
  for (std::size_t at = 0; (at = file.find('\r', at)) != nowhere; ++at)
    if (at + 1 < file.size() && !is_line_end(file[at + 1])) edit(at) = '\n';
  if (continues) join_continued_lines();
}

char& Lines::edit(std::size_t offset) {
  if (edited_.empty()) text_ = edited_ = text_;
  return edited_[offset];
}

void Lines::join_continued_lines() {
  std::size_t line_start = text_start(text_);
  for (std::size_t at = line_start, searched = at; (at = text_.find('\\', at)) != nowhere; ++at) {
    const std::size_t end = text_.find_first_not_of(" \t\r", at + 1);
    if (end == nowhere || text_[end] != '\n') continue;
    const std::size_t newline = text_.substr(searched, at - searched).rfind('\n');
    if (newline != nowhere) line_start = searched + newline + 1;
    searched = at;
    line_start = text_.find_first_not_of(" \t", line_start);
    if (text_[line_start] == '#') continue;
    std::fill_n(&edit(at), end + 1 - at, ' ');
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
