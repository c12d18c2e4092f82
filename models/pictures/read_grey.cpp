// stb_image takes only JPEG. It accepts a PNM, BMP or TGA that is cut short, has no ASCII PNM,
// ignores a PNM's white, swaps the bytes of a 16-bit one, and checks no PNG's checksums.

#include <rill/models/file_error.hpp>
#include <rill/models/formats/reading.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/models/grey_picture.hpp>
#include <rill/models/input_file.hpp>
#include <rill/models/pictures/png_decoder.hpp>

#include <stb_image.h>

#include <climits>

namespace rill {
namespace formats::grey {
namespace {

struct Layout {
  glm::ivec2 size;
  int channels;  // 1 or 3
  int white;

  std::size_t pixels() const { return static_cast<std::size_t>(size.x) * size.y; }
  std::size_t sample_bytes() const { return white > 255 ? 2 : 1; }
};

/// `next` gives the samples in turn.
GreyPicture from_samples(const Layout& layout, auto next) {
  GreyPicture picture{layout.size, {}, layout.white};
  const auto convert = [&]<class Level>(Array<Level> levels) {
    unsigned brightest = 0;
    for (Level& level : levels) {
      unsigned value = next();
      if (layout.channels == 3) {
        const unsigned green = next();
        value = (299 * value + 587 * green + 114 * next() + 500) / 1000;
      }
      brightest = std::max(brightest, value);
      level = static_cast<Level>(value);
    }
    if (std::cmp_greater(brightest, layout.white)) {
      throw Problem{0, fmt::format("a pixel is {}, but white is {}", brightest, layout.white)};
    }
    picture.levels = std::move(levels);
  };
  if (layout.sample_bytes() == 1) convert(Array<std::uint8_t>(layout.pixels()));
  if (layout.sample_bytes() == 2) convert(Array<std::uint16_t>(layout.pixels()));
  return picture;
}

/// Samples of two bytes have the high one first.
GreyPicture from_bytes(const Layout& layout, const void* bytes) {
  const auto* at = static_cast<const std::uint8_t*>(bytes);
  if (layout.sample_bytes() == 1) return from_samples(layout, [at]() mutable { return *at++; });
  return from_samples(layout, [at]() mutable {
    at += 2;
    return at[-2] << 8 | at[-1];
  });
}

GreyPicture read_pnm(std::string_view file) {
  Words words(file, 2);
  const auto number = [&](const char* what, std::int64_t least, std::int64_t most) {
    for (words.skip_space(); words.take('#'); words.skip_space()) words.skip_line();
    if (words.remaining() == 0) throw EndOfData{};
    const std::size_t offset = words.offset();
    std::int64_t value = 0;
    if (words.take_digits(value) && words.is_at_word_end() && value >= least && value <= most) {
      return static_cast<int>(value);
    }
    throw Problem{offset, fmt::format("{} is {}, not a whole number from {} to {}", what,
                                      excerpt(Words(file, offset).word()), least, most)};
  };
  const Layout layout{{number("the width", 1, INT_MAX), number("the height", 1, INT_MAX)},
                      file[1] == '3' || file[1] == '6' ? 3 : 1,
                      number("white", 1, 65535)};
  const bool is_text = file[1] < '4';
  const std::size_t least_bytes = layout.channels * (is_text ? 2 : layout.sample_bytes());
  if (words.remaining() / least_bytes < layout.pixels()) throw EndOfData{};
  if (is_text) return from_samples(layout, [&] { return number("a sample", 0, layout.white); });

  // One byte ends the header, but programs on Windows write two.
  const std::string_view rest = file.substr(words.offset());
  const std::size_t spare = rest.size() - layout.pixels() * least_bytes;
  if (spare == 0) throw EndOfData{};
  return from_bytes(layout, &rest[spare > 1 && rest.starts_with("\r\n") ? 2 : 1]);
}

GreyPicture read_png(std::string_view file) {
  const PngDecoder decoder(file);
  auto* const png = decoder.png;
  auto* const info = decoder.info;
  png_read_info(png, info);
  png_set_expand(png);
  png_set_strip_alpha(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  const Layout layout{{png_get_image_width(png, info), png_get_image_height(png, info)},
                      png_get_channels(png, info),
                      (1 << png_get_bit_depth(png, info)) - 1};
  const std::size_t row_bytes = png_get_rowbytes(png, info);
  Array<std::uint8_t> bytes(row_bytes * layout.size.y);
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t at = 0; at < bytes.size(); at += row_bytes) {
      png_read_row(png, &bytes[at], nullptr);
    }
  }
  return from_bytes(layout, bytes.data());
}

GreyPicture read_jpeg(std::string_view file) {
  Layout layout{{}, 3, 255};
  const std::unique_ptr<stbi_uc, void (*)(void*)> samples(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                            static_cast<int>(file.size()), &layout.size.x, &layout.size.y, nullptr,
                            layout.channels),
      stbi_image_free);
  if (samples && layout.pixels() > 0) return from_bytes(layout, samples.get());
  throw Problem{0, "the JPEG is damaged, cut short or of a rare kind"};
}

GreyPicture read_any(InputFile& input, std::string_view& bytes) {
  const std::string_view start = input.first(64);
  refuse_look_alikes(start);
  if (start.starts_with("\x89PNG")) return read_png(input.all());
  for (const std::string_view magic : {"P2", "P3", "P5", "P6"}) {
    if (start.starts_with(magic)) return read_pnm(bytes = input.all());
  }
  if (start.starts_with("\xff\xd8")) return read_jpeg(input.first(INT_MAX));
  throw Problem{0, "not a PNG, JPEG, PGM or PPM picture"};
}

}  // namespace
}  // namespace formats::grey

GreyPicture read_grey_picture(const std::filesystem::path& path) {
  InputFile input(path);
  formats::Reading reading;
  try {
    return formats::grey::read_any(input, reading.bytes);
  } catch (const formats::Problem& problem) {
    throw_file_error(path, problem.offset > 0 ? reading.describe(problem) : problem.cause);
  } catch (const formats::EndOfData&) {
    throw_file_error(path, "the file ends before its last pixel");
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    throw_file_error(path, error.what());
  }
}

}  // namespace rill
