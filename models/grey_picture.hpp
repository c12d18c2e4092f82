#pragma once

#include <rill/runtime/array.hpp>
#include <rill/runtime/vector.hpp>

#include <filesystem>
#include <variant>

namespace rill {

/// Levels of grey on the host, top row first, as deep as their file has them.
struct GreyPicture {
  glm::ivec2 size{};  ///< width, height
  std::variant<Array<std::uint8_t>, Array<std::uint16_t>> levels;
  int white = 255;
};

/// Reads PNG, JPEG, BMP, TGA, PGM or PPM. A colour becomes 0.299 R + 0.587 G + 0.114 B; opacity and
/// gamma are ignored. Throws FileError with the cause.
GreyPicture read_grey_picture(const std::filesystem::path& path);

}  // namespace rill
