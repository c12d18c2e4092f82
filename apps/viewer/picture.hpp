#pragma once

#include <rill/runtime/array.hpp>
#include <rill/runtime/vector.hpp>

#include <glm/ext/vector_uint4_sized.hpp>

#include <filesystem>

namespace rill::viewer {

/// Red, green, blue and opacity, in sRGB.
using Colour = glm::u8vec4;

/// Pixels on the host, top row first.
struct Picture {
  glm::ivec2 size{};  ///< width, height
  Array<Colour> pixels;

  Colour at(int row, int column) const { return pixels[std::int64_t{row} * size.x + column]; }
  bool operator==(const Picture&) const = default;
};

/// Reads PNG, JPEG, BMP, TGA or PNM. Throws FileError.
Picture read_picture(const std::filesystem::path& path);

/// Replaces `path` only once the whole file is written. Throws FileError.
void write_png(const std::filesystem::path& path, const Picture& picture);

}  // namespace rill::viewer
