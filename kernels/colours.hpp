#pragma once

#include <rill/models/mesh.hpp>
#include <rill/models/picture.hpp>

namespace rill {

/// From 0xRRGGBB.
RILL_KERNEL Colour colour_of(std::uint32_t code) { return {code >> 16, code >> 8, code, 255}; }

/// As a mesh holds them: red, green and blue bytes.
inline std::vector<Attribute> colour_attributes(std::span<const Colour> colours) {
  std::vector<Attribute> attributes;
  for (int channel = 0; const char* name : {"red", "green", "blue"}) {
    Array<std::uint8_t> values(colours.size());
    std::ranges::transform(colours, values.begin(), [&](Colour each) { return each[channel]; });
    attributes.push_back({name, std::move(values)});
    ++channel;
  }
  return attributes;
}

}  // namespace rill
