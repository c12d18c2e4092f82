#pragma once

#include <rill/models/attribute.hpp>

namespace rill::formats {

/// A name that holds from a face on, until the next.
struct NameChange {
  std::int64_t face;
  std::string_view name;
};

/// Numbers the names that some of the faces have, in order of first use. Faces before the first
/// change have the empty name.
Attribute labelled(std::string_view name, std::span<const NameChange> changes, std::int64_t faces);

}  // namespace rill::formats
