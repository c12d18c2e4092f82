#include <rill/viewer/gl/texture.hpp>
#include <rill/viewer/host_memory.hpp>

#include <fmt/core.h>

namespace rill::viewer::gl {

void Texture::allocate(const Shape& shape) {
  const std::string name = fmt::format("a texture of {}x{}", shape.x, shape.y);
  if (const int longest = limit(GL_MAX_TEXTURE_SIZE); std::max(shape.x, shape.y) > longest) {
    throw SizeError(fmt::format("{} is over OpenGL's limit of {} a side", name, longest));
  }
  require_host_memory(6 * static_cast<double>(shape.size()), name);  // with its mipmaps
  shape_ = {};
  const glm::ivec2 size(shape.x, shape.y);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  check("making " + name);
  shape_ = shape;
}

void Texture::bind(const GlStorage& pixels, Use use) {
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture_);
  if (shape_ != pixels.shape()) allocate(pixels.shape());
  if (std::exchange(version_, pixels.version()) != pixels.version()) {
    const glm::ivec2 size(shape_.x, shape_.y);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixels.name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  }

  const auto set = [](GLenum name, GLint value) { glTexParameteri(GL_TEXTURE_2D, name, value); };
  const GLint wrap = use == Use::on_surface ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  set(GL_TEXTURE_WRAP_S, wrap);
  set(GL_TEXTURE_WRAP_T, wrap);
  set(GL_TEXTURE_MAG_FILTER, use == Use::on_surface ? GL_LINEAR : GL_NEAREST);
  set(GL_TEXTURE_MIN_FILTER, use == Use::whole_image ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
  if (use != Use::whole_image && mipmap_version_ != version_) {
    glGenerateMipmap(GL_TEXTURE_2D);
    check("making mipmaps");
    mipmap_version_ = version_;
  }
}

}  // namespace rill::viewer::gl
