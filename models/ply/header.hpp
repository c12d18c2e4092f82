#pragma once

#include <rill/models/formats/problem.hpp>
#include <rill/models/formats/scalar.hpp>
#include <rill/models/mesh_file.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rill::formats::ply {

/// What a property gives the mesh. The first three are also axis numbers.
enum class Role : std::uint8_t { x, y, z, corners, nx, ny, nz, texcoords, attribute, none };

struct Property {
  std::string_view name;
  Scalar type{};                      ///< of the value, or of a list's items
  std::optional<Scalar> length_type;  ///< lists only
  Role role = Role::none;

  bool is_position() const { return role <= Role::z; }
  bool is_normal() const { return role >= Role::nx && role <= Role::nz; }
};

struct Element {
  enum class Kind : std::uint8_t { vertices, faces, strips, other };

  std::string_view name;
  std::int64_t count = 0;
  Kind kind = Kind::other;
  std::size_t offset = 0;  ///< of its line in the header
  std::vector<Property> properties;
};

/// Its names are views of the file's bytes.
struct Header {
  MeshFormat format{};
  std::vector<Element> elements;
  Annotations annotations;
  bool has_obj_info = false;
  std::vector<Problem> notes;
  std::size_t size = 0;  ///< in bytes: where the data starts

  /// The first element of that kind, or null.
  const Element* find(Element::Kind kind) const;
};

/// As the format line spells it.
std::string_view format_keyword(MeshFormat format);

/// The role that a property's name asks for.
Role role_of(Element::Kind kind, std::string_view name);

/// Throws Problem. Vertices, faces and strips, if there are any, have the properties they need.
Header parse_header(std::string_view file);

}  // namespace rill::formats::ply
