#pragma once

// What `rill heightfield` does alike for a file and for a window.

#include "command.hpp"

#include <rill/kernels/heightfield/heightfield.hpp>

namespace rill::app {

/// The wave's rows and columns.
constexpr int wave_side = 256;

/// None for the wave.
std::optional<GreyPicture> picture_of(const HeightfieldJob& job);
Workload workload_of(const std::optional<GreyPicture>& picture);

std::string describe(const Shape& grid);
nlohmann::ordered_json facts_of(const Shape& grid);

}  // namespace rill::app
