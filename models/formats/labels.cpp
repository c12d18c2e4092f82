#include <rill/models/formats/labels.hpp>

#include <unordered_map>

namespace rill::formats {

Attribute labelled(std::string_view name, std::span<const NameChange> changes, std::int64_t faces) {
  Array<std::int32_t> values(faces);
  std::vector<std::string> labels;
  std::unordered_map<std::string_view, std::int32_t> numbers;
  NameChange current{0, ""};
  const auto change_to = [&](const NameChange& next) {
    if (next.face > current.face) {
      const auto [entry, is_new] =
          numbers.try_emplace(current.name, static_cast<std::int32_t>(labels.size()));
      if (is_new) labels.emplace_back(current.name);
      std::fill(values.data() + current.face, values.data() + next.face, entry->second);
    }
    current = next;
  };
  std::ranges::for_each(changes, change_to);
  change_to({faces, ""});
  return {std::string(name), std::move(values), std::move(labels)};
}

}  // namespace rill::formats
