#include <rill/models/attribute.hpp>
#include <rill/models/formats/words.hpp>

#include <algorithm>
#include <map>

namespace rill {
namespace {

using formats::in_lower_case;

/// Where the last of a name's words starts.
std::size_t last_word(std::string_view name) { return name.find_last_of('_') + 1; }

}  // namespace

std::string_view type_name(const Attribute& attribute) {
  constexpr std::array names{"char", "uchar", "short",  "ushort", "int",
                             "uint", "int64", "uint64", "float",  "double"};
  return names.at(attribute.values.index());
}

bool is_colour(std::string_view name) {
  const std::string word = in_lower_case(name.substr(last_word(name)));
  return std::ranges::any_of(
      std::array<std::string_view, 4>{"red", "green", "blue", "alpha"},
      [&](std::string_view channel) { return word == channel || word == channel.substr(0, 1); });
}

bool is_label(const Attribute& attribute, const std::vector<Attribute>& all) {
  if (!attribute.is_integer() || !is_colour(attribute.name)) return attribute.is_integer();
  const std::string prefix = in_lower_case(attribute.name.substr(0, last_word(attribute.name)));
  const auto is_there = [&](char initial) {
    const std::string name = prefix + initial;
    return std::ranges::any_of(
        all, [&](const Attribute& each) { return formats::matches(each.name, name); });
  };
  return attribute.name.size() == prefix.size() + 1 &&
         !std::ranges::all_of(std::string_view("rgb"), is_there);
}

std::vector<std::array<std::size_t, 2>> uv_pairs(const std::vector<Attribute>& attributes) {
  std::map<std::string, std::size_t> places;
  for (std::size_t at = 0; at < attributes.size(); ++at) {
    if (!attributes[at].is_integer()) places.emplace(in_lower_case(attributes[at].name), at);
  }

  std::vector<std::array<std::size_t, 2>> pairs;
  for (const auto& [name, place] : places) {
    const std::size_t letter = last_word(name);
    if (name[letter] != 's' && name[letter] != 'u') continue;
    if (name.find_first_not_of("0123456789", letter + 1) != std::string::npos) continue;
    std::string partner = name;
    ++partner[letter];
    // With a w, they are a vector's components.
    std::string third = name;
    third[letter] = 'w';
    if (name[letter] == 'u' && places.contains(third)) continue;
    if (places.contains(partner)) pairs.push_back({place, places.at(partner)});
  }
  std::ranges::sort(pairs);
  return pairs;
}

}  // namespace rill
