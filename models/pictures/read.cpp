#include <rill/models/file_error.hpp>
#include <rill/models/input_file.hpp>
#include <rill/models/picture.hpp>

#include <stb_image.h>

#include <climits>

namespace rill {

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

}  // namespace rill
