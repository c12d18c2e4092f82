// stb_image takes only BMP and TGA. It has no ASCII PNM, ignores a PNM's white, swaps the bytes of
// a 16-bit one, checks no PNG's checksums, and aborts on some damaged JPEGs.

#include <rill/models/formats/reading.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/models/input_file.hpp>
#include <rill/models/pictures/jpeg_decoder.hpp>
#include <rill/models/pictures/png_decoder.hpp>
#include <rill/models/pictures/samples.hpp>
#include <rill/runtime/error.hpp>

#include <stb_image.h>

#include <climits>

namespace rill::formats {
namespace pictures {
namespace {

constexpr int longest_side = 1'000'000;

[[noreturn]] void refuse_short_file() {
  throw ArgumentError("the file ends before its last pixel");
}

// Comes before anything is allocated for the size that a header claims.
void check_size(const Samples& samples, std::string_view file, double most_pixels_a_byte) {
  if (std::max(samples.size.x, samples.size.y) > longest_side) {
    throw SizeError(fmt::format("the picture is {}x{}, and the limit is {} pixels a side",
                                samples.size.x, samples.size.y, count_text(longest_side)));
  }
  const double room = most_pixels_a_byte * static_cast<double>(file.size());
  if (static_cast<double>(samples.pixels()) > room) refuse_short_file();
}

int take_whole(Words& words, const char* what, int least, int most) {
  words.skip_comments();
  if (words.remaining() == 0) refuse_short_file();
  Words start = words;
  std::int64_t value = 0;
  if (words.take_digits(value) && words.is_at_word_end() && value >= least && value <= most)
    return static_cast<int>(value);
  const std::size_t offset = start.offset();
  throw Problem{offset, fmt::format("{} is {}, not a whole number from {} to {}", what,
                                    excerpt(start.word()), least, most)};
}

void read_pnm_text(Words& words, Samples& samples) {
  for (std::uint8_t* out = samples.bytes.begin(); out != samples.bytes.end();) {
    const int value = take_whole(words, "a sample", 0, samples.white);
    if (samples.is_deep()) *out++ = static_cast<std::uint8_t>(value >> 8);
    *out++ = static_cast<std::uint8_t>(value);
  }
}

void read_pnm_bytes(std::string_view rest, Samples& samples) {
  const std::size_t size = samples.bytes.size();
  if (rest.size() <= size) refuse_short_file();
  // One byte ends the header, but programs on Windows write two.
  const std::size_t start = rest.size() > size + 1 && rest.starts_with("\r\n") ? 2 : 1;
  std::memcpy(samples.bytes.data(), &rest[start], size);
  if (samples.white == 255 || samples.white == 65535) return;
  for (std::size_t pixel = 0; pixel < samples.pixels(); ++pixel) {
    for (int channel = 0; channel < samples.channels; ++channel) {
      if (const unsigned value = samples.at(pixel, channel); std::cmp_greater(value, samples.white))
        throw ArgumentError(fmt::format("a pixel is {}, but white is {}", value, samples.white));
    }
  }
}

Samples read_pnm(std::string_view file) {
  Words words(file, 2);
  Samples samples{
      {take_whole(words, "the width", 1, INT_MAX), take_whole(words, "the height", 1, INT_MAX)},
      file[1] == '3' || file[1] == '6' ? 3 : 1,
      take_whole(words, "white", 1, 65535)};
  check_size(samples, file, 1);
  samples.bytes = Array<std::uint8_t>(samples.pixels() * samples.pixel_bytes());
  if (file[1] < '4') {
    read_pnm_text(words, samples);
  } else {
    read_pnm_bytes(file.substr(words.offset()), samples);
  }
  return samples;
}

Samples read_png(std::string_view file) {
  const PngDecoder decoder(file);
  auto* const png = decoder.png;
  auto* const info = decoder.info;
  png_read_info(png, info);
  Samples samples{{png_get_image_width(png, info), png_get_image_height(png, info)}};
  // Deflate packs at most 1,032 bytes into one.
  const int bits = png_get_bit_depth(png, info) * png_get_channels(png, info);
  check_size(samples, file, 1032.0 * 8 / bits);

  png_set_expand(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  samples.channels = png_get_channels(png, info);
  samples.white = (1 << png_get_bit_depth(png, info)) - 1;
  const std::size_t row_bytes = png_get_rowbytes(png, info);
  samples.bytes = Array<std::uint8_t>(row_bytes * samples.size.y);
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t at = 0; at < samples.bytes.size(); at += row_bytes)
      png_read_row(png, &samples.bytes[at], nullptr);
  }
  return samples;
}

Samples read_jpeg(std::string_view file) {
  // Huffman codes pack at most 64 pixels into a bit.
  return decode_jpeg(file, [&](const Samples& samples) { check_size(samples, file, 512); });
}

// stb_image makes up whatever lies past the end of a file, so we watch for it to ask for that.
struct StbSource {
  std::string_view rest;
  const char* buffer = nullptr;  // its own, which it fills first, and with more than it needs
  bool is_overrun = false;

  static int read(void* self, char* to, int count) {
    auto& source = *static_cast<StbSource*>(self);
    if (source.buffer == nullptr) source.buffer = to;
    const int needed = to == source.buffer ? 1 : count;
    source.is_overrun |= std::ssize(source.rest) < needed;
    const std::size_t length = source.rest.copy(to, count);
    std::fill(to + length, to + count, 0);
    source.rest.remove_prefix(length);
    return static_cast<int>(length);
  }

  static void skip(void* self, int count) {
    std::string_view& rest = static_cast<StbSource*>(self)->rest;
    rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
  }

  static int is_at_end(void* self) { return static_cast<StbSource*>(self)->rest.empty() ? 1 : 0; }
};

Samples read_with_stb(std::string_view file, std::string_view kind) {
  const auto refuse = [&] {
    throw ArgumentError(fmt::format("the {} is damaged, cut short or of a rare kind", kind));
  };
  constexpr stbi_io_callbacks calls{StbSource::read, StbSource::skip, StbSource::is_at_end};
  Samples samples;
  glm::ivec2& size = samples.size;
  StbSource source{file};
  if (stbi_info_from_callbacks(&calls, &source, &size.x, &size.y, nullptr) == 0) refuse();
  // A BMP whose top row comes first has a negative height.
  if (size.y > INT_MIN) size.y = std::abs(size.y);
  if (size.x < 1 || size.y < 1) refuse();
  // TGA packs the most: 128 pixels into two bytes.
  check_size(samples, file, 64);

  source = {file};
  const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
      stbi_load_from_callbacks(&calls, &source, &size.x, &size.y, &samples.channels, 0),
      stbi_image_free);
  if (!bytes) refuse();
  if (source.is_overrun) refuse_short_file();
  samples.bytes = Array<std::uint8_t>(std::span(bytes.get(), samples.pixels() * samples.channels));
  return samples;
}

// TGA has no signature, but its second and third bytes have few values.
bool starts_as_tga(std::string_view start) {
  return start.size() >= 18 && (start[1] == 0 || start[1] == 1) &&
         std::string_view("\1\2\3\11\12\13").find(start[2]) != nowhere;
}

Samples read_any(InputFile& input, Reading& reading) {
  const std::string_view start = input.first(64);
  refuse_look_alikes(start);
  if (start.starts_with(png_signature)) return read_png(input.all());
  for (const std::string_view magic : {"P2", "P3", "P5", "P6"}) {
    if (start.starts_with(magic)) return read_pnm(reading.bytes = input.all());
  }
  if (start.starts_with("\xff\xd8")) return read_jpeg(input.all());
  if (start.starts_with("BM")) return read_with_stb(input.all(), "BMP");
  if (starts_as_tga(start)) return read_with_stb(input.all(), "TGA");
  throw ArgumentError("not a PNG, JPEG, BMP, TGA, PGM or PPM picture");
}

}  // namespace
}  // namespace pictures

Samples read_samples(const std::filesystem::path& path) {
  InputFile input(path);
  Reading reading;
  try {
    return pictures::read_any(input, reading);
  } catch (...) {
    reading.rethrow_for(path);
  }
}

}  // namespace rill::formats
