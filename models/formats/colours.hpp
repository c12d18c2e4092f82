#pragma once

#include <rill/models/mesh.hpp>

// Colours in OBJ and OFF, which are bare numbers after a record's others.

namespace rill::formats {

/// The colours that one block of a file gives.
class ColourList {
 public:
  /// Takes three or four channels. Places must rise.
  void add(std::int64_t place, std::span<const float> channels);

  /// Appends red, green, blue and maybe alpha for `count` places, if there is any colour. They are
  /// bytes if the values are whole numbers to 255 and some is over 1, and else floats. A place with
  /// no colour is white. Returns false, and appends none, if a value was bad.
  static bool join(std::span<const ColourList> lists, std::int64_t count,
                   std::vector<Attribute>& attributes);

 private:
  std::int64_t first_ = 0;
  std::vector<glm::vec4> values_;
  std::size_t channels_ = 0;
  float highest_ = 0;
  bool are_bytes_ = true, is_good_ = true;
};

/// The places of red, green, blue and, if there is one, alpha; or none. Of several colours this is
/// the one with the shortest prefix.
std::vector<std::size_t> colour_places(const std::vector<Attribute>& attributes);

/// A channel's value on the scale from 0 to 1.
float unit_value(const Attribute& channel, std::size_t at);

/// The places of the first pair of texture coordinates, or none.
std::vector<std::size_t> uv_places(const std::vector<Attribute>& attributes);

}  // namespace rill::formats
