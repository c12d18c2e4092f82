#pragma once

// What `rill fractal` does alike for a file and for a window.

#include "command.hpp"

#include <rill/kernels/fractal/render.hpp>

namespace rill::app {

/// The file's or the start view, with the options applied. It says what was odd about the file.
Location location_of(const FractalJob& job);

std::string_view set_name(const Location& location);
std::string_view precision_name(Precision precision);

nlohmann::ordered_json fractal_facts(const Location& location, const FractalOptions& options,
                                     const Context& context);

}  // namespace rill::app
