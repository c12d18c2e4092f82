#pragma once

#include <rill/runtime/array.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace rill {

/// One number for each vertex, or for each triangle. A colour is three or four of these.
struct Attribute {
  using Values =
      std::variant<Array<std::int8_t>, Array<std::uint8_t>, Array<std::int16_t>,
                   Array<std::uint16_t>, Array<std::int32_t>, Array<std::uint32_t>,
                   Array<std::int64_t>, Array<std::uint64_t>, Array<float>, Array<double>>;

  std::string name;
  Values values;
  /// What the values 0, 1, 2 and so on stand for, where the file names them: materials, groups.
  std::vector<std::string> labels = {};

  std::size_t size() const {
    return std::visit([](const auto& array) { return array.size(); }, values);
  }

  bool is_integer() const {
    return !std::holds_alternative<Array<float>>(values) &&
           !std::holds_alternative<Array<double>>(values);
  }

  /// A value of any type. Loops that must be fast visit `values` instead.
  double operator[](std::size_t at) const {
    return std::visit([&](const auto& array) { return static_cast<double>(array[at]); }, values);
  }

  bool operator==(const Attribute&) const = default;
};

/// The type of its values as PLY spells it: "uchar", "float".
std::string_view type_name(const Attribute& attribute);

/// Whether a name can be that of a colour's channel: red, green, blue or alpha, or just its
/// initial, in any case and with any prefix that ends in an underscore.
bool is_colour(std::string_view name);

/// Whether one of a mesh's attributes holds integers that are no colour's. An initial makes a
/// colour only where r, g and b are all there.
bool is_label(const Attribute& attribute, const std::vector<Attribute>& all);

/// The places of the texture coordinates among a mesh's vertex attributes: floating-point pairs
/// named s and t, or u and v without a w, with any prefix that ends in an underscore and any number
/// after.
std::vector<std::array<std::size_t, 2>> uv_pairs(const std::vector<Attribute>& attributes);

}  // namespace rill
