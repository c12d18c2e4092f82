#pragma once

#include <rill/runtime/array.hpp>
#include <rill/runtime/vector.hpp>

#include <filesystem>

namespace rill::formats {

/// A picture's numbers as its file has them, top row first.
struct Samples {
  glm::ivec2 size{};  ///< width, height
  int channels = 1;   ///< grey, or red, green and blue; then opacity, if this is even
  int white = 255;
  Array<std::uint8_t> bytes = {};  ///< if deep, two for each sample, the high one first

  std::size_t pixels() const { return static_cast<std::size_t>(size.x) * size.y; }
  bool is_deep() const { return white > 255; }
  std::size_t pixel_bytes() const { return is_deep() ? 2 * channels : channels; }

  unsigned at(std::size_t pixel, int channel) const {
    const std::size_t place = pixel * channels + channel;
    return is_deep() ? bytes[2 * place] << 8 | bytes[2 * place + 1] : bytes[place];
  }

  /// Red, green, blue and opacity, each up to `white`.
  glm::uvec4 colour(std::size_t pixel) const {
    const unsigned opacity = channels % 2 == 0 ? at(pixel, channels - 1) : white;
    if (channels < 3) return {glm::uvec3(at(pixel, 0)), opacity};
    return {at(pixel, 0), at(pixel, 1), at(pixel, 2), opacity};
  }
};

/// Reads PNG, JPEG, BMP, TGA, PGM or PPM, by its contents. Throws FileError with the cause.
Samples read_samples(const std::filesystem::path& path);

}  // namespace rill::formats
