#include <rill/models/picture.hpp>
#include <rill/runtime/error.hpp>

#include <png.h>

namespace rill {

Captions captions_in(std::string_view png_bytes) {
  struct Decoder {
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr,
        [](png_structp /*png*/, png_const_charp cause) {
          throw ArgumentError(std::string("a broken PNG: ") + cause);
        },
        [](png_structp /*png*/, png_const_charp /*warning*/) {});
    png_infop info = png_create_info_struct(png);
    ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }
  } decoder;
  png_set_read_fn(decoder.png, &png_bytes, [](png_structp png, png_bytep to, std::size_t count) {
    std::string_view& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (rest.size() < count) png_error(png, "it ends too soon");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), count));
  });
  png_read_info(decoder.png, decoder.info);

  png_textp texts = nullptr;
  const int count = png_get_text(decoder.png, decoder.info, &texts, nullptr);
  Captions captions;
  for (const png_text& text : std::span(texts, count)) captions.emplace(text.key, text.text);
  return captions;
}

}  // namespace rill
