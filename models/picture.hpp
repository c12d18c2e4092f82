#pragma once

#include <rill/runtime/array.hpp>
#include <rill/runtime/vector.hpp>

#include <glm/ext/vector_uint4_sized.hpp>

#include <filesystem>
#include <map>

namespace rill {

/// Red, green, blue and opacity, in sRGB.
using Colour = glm::u8vec4;

/// Pixels on the host, top row first.
struct Picture {
  glm::ivec2 size{};  ///< width, height
  Array<Colour> pixels;

  Colour at(int row, int column) const { return pixels[std::int64_t{row} * size.x + column]; }
  bool operator==(const Picture&) const = default;
};

/// Text that a PNG file carries, by keyword.
using Captions = std::map<std::string, std::string>;

/// Reads PNG, JPEG, BMP, TGA, PGM or PPM. Throws FileError.
Picture read_picture(const std::filesystem::path& path);

/// Those that come before the pixels, in the bytes of a PNG file. Throws ArgumentError.
Captions captions_in(std::string_view png_bytes);

/// Whether the name ends in .png or .ppm, in any case.
bool is_picture_name(const std::filesystem::path& path);

/// Writes PPM if the name ends so, and otherwise PNG. `path` is replaced only once the whole file
/// is written. Throws FileError.
void write_picture(const std::filesystem::path& path, const Picture& picture,
                   const Captions& captions = {});

/// Writes a picture some rows at a time, so that it need not fit in memory.
class PictureWriter {
 public:
  static constexpr int longest_side = 65536;

  /// Throws SizeError for a side that is longer.
  PictureWriter(const std::filesystem::path& path, glm::ivec2 size, const Captions& captions = {},
                bool keeps_opacity = false);
  PictureWriter(const PictureWriter&) = delete;
  PictureWriter& operator=(const PictureWriter&) = delete;
  ~PictureWriter();

  /// Takes the next whole rows. After the last, the file appears.
  void write(std::span<const Colour> rows);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rill
