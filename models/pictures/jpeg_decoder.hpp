#pragma once

#include <rill/models/pictures/samples.hpp>

#include <functional>
#include <string_view>

namespace rill::formats {

/// Calls `check` with the size, before anything is allocated for it. Throws ArgumentError.
Samples decode_jpeg(std::string_view file, const std::function<void(const Samples&)>& check);

}  // namespace rill::formats
