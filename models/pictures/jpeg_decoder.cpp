#include <rill/models/pictures/jpeg_decoder.hpp>
#include <rill/runtime/error.hpp>

#include <array>
#include <cstdio>
#include <memory>

// It needs <cstdio> first.
#include <jpeglib.h>
// And this needs its version.
#include <jerror.h>

namespace rill::formats {
namespace {

[[noreturn]] void refuse_jpeg(j_common_ptr decoder) {
  std::array<char, JMSG_LENGTH_MAX> text{};
  decoder->err->format_message(decoder, text.data());
  throw ArgumentError(std::string("the JPEG is damaged or of a rare kind: ") + text.data());
}

// After any other warning libjpeg makes up pixels.
void hear_jpeg(j_common_ptr decoder, int level) {
  constexpr std::array<int, 4> harmless{JWRN_ADOBE_XFORM, JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR,
                                        JWRN_NOT_SEQUENTIAL};
  if (level < 0 && !std::ranges::contains(harmless, decoder->err->msg_code)) refuse_jpeg(decoder);
}

// Files hold cyan, magenta, yellow and black as the share of light that each lets through.
void inks_to_light(Samples& samples) {
  for (std::uint8_t* ink = samples.bytes.begin(); ink != samples.bytes.end(); ink += 4) {
    for (int at = 0; at < 3; ++at)
      ink[at] = static_cast<std::uint8_t>((ink[at] * ink[3] + 127) / 255);
    ink[3] = 255;
  }
}

}  // namespace

Samples decode_jpeg(std::string_view file, const std::function<void(const Samples&)>& check) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct decoder{};
  decoder.err = jpeg_std_error(&errors);
  errors.error_exit = refuse_jpeg;
  errors.emit_message = hear_jpeg;
  jpeg_create_decompress(&decoder);
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(
      &decoder, jpeg_destroy_decompress);
  jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(file.data()), file.size());
  jpeg_read_header(&decoder, TRUE);
  if (decoder.out_color_space == JCS_UNKNOWN) throw ArgumentError("the JPEG has no known colours");
  Samples samples{{decoder.image_width, decoder.image_height}, decoder.num_components};
  check(samples);

  jpeg_start_decompress(&decoder);
  samples.bytes = Array<std::uint8_t>(samples.pixels() * samples.pixel_bytes());
  while (decoder.output_scanline < decoder.output_height) {
    JSAMPROW row = &samples.bytes[samples.pixel_bytes() * samples.size.x * decoder.output_scanline];
    jpeg_read_scanlines(&decoder, &row, 1);
  }
  if (decoder.out_color_space == JCS_CMYK) inks_to_light(samples);
  return samples;
}

}  // namespace rill::formats
