#pragma once

#include <png.h>

#include <string_view>

namespace rill::formats {

constexpr std::string_view png_signature = "\x89PNG";

/// libpng, reading from memory. ArgumentError takes the place of its long jumps.
class PngDecoder {
 public:
  explicit PngDecoder(std::string_view file);
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }

  png_structp png;
  png_infop info;

 private:
  std::string_view rest_;
};

}  // namespace rill::formats
