#include <rill/models/file_error.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/models/output_file.hpp>
#include <rill/models/picture.hpp>
#include <rill/models/printable.hpp>

#include <fmt/format.h>
#include <png.h>

namespace rill {
namespace {

bool ends_in(const std::filesystem::path& path, std::string_view ending) {
  return formats::matches(path.extension().native(), ending);
}

/// libpng, writing to a file. Exceptions take the place of its long jumps.
class PngEncoder {
 public:
  explicit PngEncoder(OutputFile& file)
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr)),
        info_(png_create_info_struct(png_)) {
    const auto write = [](png_structp png, png_bytep bytes, std::size_t count) {
      static_cast<OutputFile*>(png_get_io_ptr(png))->write({reinterpret_cast<char*>(bytes), count});
    };
    png_set_write_fn(png_, &file, write, [](png_structp /*png*/) {});
  }
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

  void start(glm::ivec2 size, Captions captions, bool keeps_opacity) {
    png_set_IHDR(png_, info_, size.x, size.y, 8,
                 keeps_opacity ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    for (auto& [keyword, words] : captions) {
      png_text text{};
      text.compression = PNG_TEXT_COMPRESSION_NONE;
      text.key = const_cast<char*>(keyword.c_str());
      text.text = words.data();
      png_set_text(png_, info_, &text, 1);
    }
    // The defaults take several times as long, for a file that is little smaller.
    png_set_filter(png_, 0, PNG_FILTER_UP);
    png_set_compression_level(png_, 2);
    png_set_compression_buffer_size(png_, 1 << 18);
    png_write_info(png_, info_);
    if (!keeps_opacity) png_set_filler(png_, 0, PNG_FILLER_AFTER);
  }

  void write(const Colour* row) { png_write_row(png_, reinterpret_cast<png_const_bytep>(row)); }
  void finish() { png_write_end(png_, nullptr); }

 private:
  [[noreturn]] static void fail(png_structp /*png*/, png_const_charp cause) {
    throw FileError(std::string("cannot encode a PNG: ") + cause);
  }

  png_structp png_;
  png_infop info_;
};

}  // namespace

struct PictureWriter::State {
  State(const std::filesystem::path& path, glm::ivec2 size)
      : file(path), width(size.x), pixels_left(std::size_t{width} * size.y) {}

  void write(std::span<const Colour> row) {
    if (png) {
      png->write(row.data());
      return;
    }
    std::vector<glm::u8vec3> opaque(row.begin(), row.end());
    file.write({reinterpret_cast<const char*>(opaque.data()), 3 * opaque.size()});
  }

  OutputFile file;
  unsigned width;
  std::size_t pixels_left;
  std::optional<PngEncoder> png;
};

PictureWriter::PictureWriter(const std::filesystem::path& path, glm::ivec2 size,
                             const Captions& captions, bool keeps_opacity) {
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > longest_side) {
    throw SizeError(fmt::format("a picture of {}x{} is not from 1 to {} pixels a side", size.x,
                                size.y, count_text(longest_side)));
  }
  state_ = std::make_unique<State>(path, size);
  if (ends_in(path, ".ppm")) {
    const double bytes = 3.0 * size.x * size.y;
    state_->file.require_room(
        bytes, printable(path.native()) + ": the picture would take " + bytes_text(bytes));
    state_->file.write(fmt::format("P6\n{} {}\n255\n", size.x, size.y));
  } else {
    state_->png.emplace(state_->file).start(size, captions, keeps_opacity);
  }
}

PictureWriter::~PictureWriter() = default;

void PictureWriter::write(std::span<const Colour> rows) {
  State& state = *state_;
  if (rows.empty() || rows.size() % state.width != 0 || rows.size() > state.pixels_left) {
    throw ArgumentError("PictureWriter: the pixels are not the picture's next whole rows");
  }
  for (std::size_t at = 0; at < rows.size(); at += state.width) {
    state.write(rows.subspan(at, state.width));
  }
  state.pixels_left -= rows.size();
  if (state.pixels_left > 0) return;
  if (state.png) state.png->finish();
  state.file.commit();
}

bool is_picture_name(const std::filesystem::path& path) {
  return ends_in(path, ".png") || ends_in(path, ".ppm");
}

void write_picture(const std::filesystem::path& path, const Picture& picture,
                   const Captions& captions) {
  const bool keeps_opacity =
      std::ranges::any_of(picture.pixels, [](Colour pixel) { return pixel.a != 255; });
  PictureWriter(path, picture.size, captions, keeps_opacity).write(picture.pixels);
}

}  // namespace rill
