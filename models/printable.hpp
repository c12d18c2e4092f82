#pragma once

#include <string>
#include <string_view>

namespace rill {

/// Bytes from a file as valid UTF-8 that is safe on a terminal and in JSON: control characters and
/// bytes that are not UTF-8 become `\xNN`.
std::string printable(std::string_view bytes);

}  // namespace rill
