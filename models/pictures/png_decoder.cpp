#include <rill/models/picture.hpp>
#include <rill/models/pictures/png_decoder.hpp>
#include <rill/runtime/error.hpp>

namespace rill {

formats::PngDecoder::PngDecoder(std::string_view file)
    : png(png_create_read_struct(
          PNG_LIBPNG_VER_STRING, nullptr,
          [](png_structp /*png*/, png_const_charp cause) {
            throw ArgumentError(std::string("the PNG is damaged: ") + cause);
          },
          [](auto... /*warning*/) {})),
      info(png_create_info_struct(png)),
      rest_(file) {
  png_set_read_fn(png, &rest_, [](png_structp from, png_bytep bytes, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(from));
    if (rest.size() < count) throw ArgumentError("the file ends before its last pixel");
    rest.remove_prefix(rest.copy(reinterpret_cast<char*>(bytes), count));
  });
  png_set_user_limits(png, INT_MAX, INT_MAX);
}

Captions captions_in(std::string_view png_bytes) {
  const formats::PngDecoder decoder(png_bytes);
  png_read_info(decoder.png, decoder.info);
  png_textp texts = nullptr;
  const int count = png_get_text(decoder.png, decoder.info, &texts, nullptr);
  Captions captions;
  for (const png_text& text : std::span(texts, count)) captions.emplace(text.key, text.text);
  return captions;
}

}  // namespace rill
