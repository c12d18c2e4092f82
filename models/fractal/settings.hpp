#pragma once

// The files of named settings that deep-zoom programs save. `aspect` is the picture's width over
// its height. All of these throw ArgumentError.

#include <rill/models/fractal/location_file.hpp>

namespace rill::fractal {

/// Kalles Fraktaler's "Key: value" lines, with the keys that `kfr_text` adds.
LocationFile parse_kfr(std::string_view text, double aspect);
std::string kfr_text(const Location& location);

/// Fraktaler 3's TOML.
LocationFile parse_f3(std::string_view text, double aspect);

/// `name` is for the message.
Decimal number_in(std::string_view name, std::string_view text);

}  // namespace rill::fractal
