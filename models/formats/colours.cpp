#include <rill/models/formats/colours.hpp>
#include <rill/models/formats/words.hpp>

#include <map>

namespace rill::formats {
namespace {

constexpr std::array channel_names{"red", "green", "blue", "alpha"};
constexpr float unset = std::numeric_limits<float>::infinity();

}  // namespace

void ColourList::add(std::int64_t place, std::span<const float> channels) {
  if (values_.empty()) first_ = place;
  values_.resize(place - first_ + 1, glm::vec4(unset));
  channels_ = std::max(channels_, channels.size());
  for (int at = 0; const float value : channels) {
    values_.back()[at++] = value;
    highest_ = std::max(highest_, value);
    is_good_ = is_good_ && std::isfinite(value);
    are_bytes_ = are_bytes_ && value >= 0 && value <= 255 && value == std::trunc(value);
  }
}

bool ColourList::join(std::span<const ColourList> lists, std::int64_t count,
                      std::vector<Attribute>& attributes) {
  ColourList all;
  for (const ColourList& list : lists) {
    if (!list.is_good_) return false;
    all.channels_ = std::max(all.channels_, list.channels_);
    all.highest_ = std::max(all.highest_, list.highest_);
    all.are_bytes_ &= list.are_bytes_;
  }
  const auto append = [&]<class T>(int channel, T white) {
    Array<T> values(count);
    std::ranges::fill(values, white);
    for (const ColourList& list : lists) {
      for (std::int64_t place = list.first_; const glm::vec4& colour : list.values_) {
        if (colour[channel] != unset) values[place] = static_cast<T>(colour[channel]);
        ++place;
      }
    }
    attributes.push_back({channel_names.at(channel), std::move(values)});
  };
  for (int channel = 0; std::cmp_less(channel, all.channels_); ++channel) {
    if (all.are_bytes_ && all.highest_ > 1) {
      append(channel, std::uint8_t{255});
    } else {
      append(channel, 1.0f);
    }
  }
  return true;
}

std::vector<std::size_t> colour_places(const std::vector<Attribute>& attributes) {
  // By the length of the prefix, the prefix and the channel's initial.
  std::map<std::pair<std::size_t, std::string_view>, std::map<char, std::size_t>> colours;
  for (std::size_t at = 0; at < attributes.size(); ++at) {
    const std::string_view name = attributes[at].name;
    const std::size_t length = name.rfind('_') + 1;
    if (!is_colour(name)) continue;
    colours[{length, name.substr(0, length)}].emplace(in_lower_case(name[length]), at);
  }
  for (const auto& [prefix, channels] : colours) {
    std::vector<std::size_t> places;
    for (const char* name : channel_names) {
      if (!channels.contains(name[0])) break;
      places.push_back(channels.at(name[0]));
    }
    if (places.size() >= 3) return places;
  }
  return {};
}

float unit_value(const Attribute& channel, std::size_t at) {
  if (!channel.is_integer()) return static_cast<float>(channel[at]);
  const bool is_deep = std::holds_alternative<Array<std::uint16_t>>(channel.values);
  return static_cast<float>(channel[at] / (is_deep ? 65535 : 255));
}

std::vector<std::size_t> uv_places(const std::vector<Attribute>& attributes) {
  const auto pairs = uv_pairs(attributes);
  if (pairs.empty()) return {};
  return {pairs[0][0], pairs[0][1]};
}

}  // namespace rill::formats
