#pragma once

#include <rill/models/ply.hpp>
#include <rill/models/ply/problem.hpp>
#include <rill/models/ply/scalar.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rill::ply {

/// What a property gives the mesh. The first three are also axis numbers.
enum class Role : std::uint8_t { x, y, z, corners, none };

struct Property {
  std::string_view name;
  std::string type_name;
  Scalar type{};                      ///< of the value, or of a list's items
  std::optional<Scalar> length_type;  ///< lists only
  Role role = Role::none;
};

struct Element {
  enum class Kind : std::uint8_t { vertices, faces, strips, other };

  std::string_view name;
  std::int64_t count = 0;
  Kind kind = Kind::other;
  std::size_t offset = 0;  ///< of its line in the header
  std::vector<Property> properties;
};

/// Its names and comments are views of the file's bytes.
struct Header {
  PlyFormat format{};
  std::vector<Element> elements;
  std::vector<std::string_view> comments;
  std::vector<Problem> notes;
  std::size_t size = 0;  ///< in bytes: where the data starts

  /// The first element of that kind, or null.
  const Element* find(Element::Kind kind) const;
};

/// How many bytes `check_signature` wants to see.
constexpr std::size_t signature_size = 1024;

/// Throws a Problem that says what the file is instead, unless it starts as a PLY file does.
void check_signature(std::string_view start);

/// Throws Problem. Vertices, faces and strips, if there are any, have the properties they need.
Header parse_header(std::string_view file);

}  // namespace rill::ply
