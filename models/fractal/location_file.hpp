#pragma once

#include <rill/models/fractal/location.hpp>
#include <rill/models/picture.hpp>

#include <functional>
#include <vector>

namespace rill {

struct LocationFile {
  Location location;
  std::vector<std::string> notes;  ///< what the file asks for that is not done
};

/// Reads the params.txt of NVIDIA's sample, a .kfr, an .f3.toml, or a PNG with a location's
/// captions. Some give the view's height, so the picture's size matters. `amend` may change the
/// location before it is held to the limits. Throws FileError.
LocationFile read_location(const std::filesystem::path& path, glm::ivec2 picture_size,
                           const std::function<void(Location&)>& amend = nullptr);

/// Writes the sample's params.txt, with every digit. Throws FileError.
void write_params(const std::filesystem::path& path, const Location& location);

/// What a PNG must carry for `read_location` to open it.
Captions captions_for(const Location& location);

}  // namespace rill
