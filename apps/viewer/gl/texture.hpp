#pragma once

#include <rill/viewer/buffer.hpp>
#include <rill/viewer/gl/objects.hpp>

namespace rill::viewer::gl {

/// A texture that follows a buffer of pixels.
class Texture {
 public:
  enum class Use : std::uint8_t { on_surface, shrunk_image, whole_image };

  /// Binds it to unit 0, and copies the pixels if they have changed. Throws SizeError.
  void bind(const GlStorage& pixels, Use use);

 private:
  void allocate(const Shape& shape);

  Object texture_{glGenTextures, glDeleteTextures};
  Shape shape_;
  std::uint64_t version_ = 0, mipmap_version_ = 0;
};

}  // namespace rill::viewer::gl
