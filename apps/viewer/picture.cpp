#include <rill/models/file_error.hpp>
#include <rill/models/input_file.hpp>
#include <rill/models/output_file.hpp>
#include <rill/viewer/picture.hpp>

#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>

namespace rill::viewer {

Picture read_picture(const std::filesystem::path& path) {
  InputFile file(path);
  const std::string_view bytes = file.first(INT_MAX);
  glm::ivec2 size{};
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &size.x, &size.y, nullptr, 4),
      stbi_image_free);
  if (!pixels) throw_file_error(path, "not a picture that can be read");
  const auto* first = reinterpret_cast<const Colour*>(pixels.get());
  return {size, Array<Colour>(std::span(first, static_cast<std::size_t>(size.x) * size.y))};
}

void write_png(const std::filesystem::path& path, const Picture& picture) {
  // The encoder counts bytes in an int, and doubles its buffer.
  constexpr std::size_t most_pixels = INT_MAX / 16;
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
  };
  if (picture.pixels.size() > most_pixels ||
      stbi_write_png_to_func(append, &bytes, picture.size.x, picture.size.y, 4,
                             picture.pixels.data(), 0) == 0) {
    throw_file_error(path, "the picture is too large to encode");
  }
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace rill::viewer
