#include <rill/viewer/gl/canvas.hpp>

#include <fmt/core.h>

namespace rill::viewer::gl {
namespace {

void blit(GLuint from, GLuint to, glm::ivec2 low, glm::ivec2 high, GLbitfield what) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y, what, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, to);
}

}  // namespace

void Canvas::Target::allocate(glm::ivec2 size, int samples) const {
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
  const auto attach = [&](GLuint buffer, GLenum format, GLenum place) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
  };
  attach(colour, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  check("making the picture");
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw SizeError(fmt::format("OpenGL cannot make a picture of {}x{}", size.x, size.y));
  }
}

void Canvas::begin(glm::ivec2 size) {
  if (size != size_) {
    constexpr int samples = 4;  // which every OpenGL 3.3 has
    const std::string picture = fmt::format("a picture of {}x{}", size.x, size.y);
    const int longest = limit(GL_MAX_RENDERBUFFER_SIZE);
    if (std::max(size.x, size.y) > longest) {
      throw SizeError(fmt::format("{} is over OpenGL's limit of {} a side", picture, longest));
    }
    require_host_memory(8.0 * (samples + 2) * size.x * size.y, picture);
    size_ = {};
    sampled_.allocate(size, samples);
    resolved_.allocate(size, 0);
    size_ = size;
  }
  glBindFramebuffer(GL_FRAMEBUFFER, sampled_.frame);
  glViewport(0, 0, size.x, size.y);
}

void Canvas::resolve() const {
  blit(sampled_.frame, resolved_.frame, {}, size_, GL_COLOR_BUFFER_BIT);
}

void Canvas::copy_to_window() const { blit(resolved_.frame, 0, {}, size_, GL_COLOR_BUFFER_BIT); }

Picture Canvas::read() const {
  const std::int64_t width = size_.x;
  Picture picture{size_, Array<Colour>(width * size_.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.frame);
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
  check("reading the picture");
  const auto row = [&](int number) { return picture.pixels.data() + number * width; };
  for (int top = 0; top < size_.y / 2; ++top) {
    std::swap_ranges(row(top), row(top + 1), row(size_.y - 1 - top));
  }
  return picture;
}

std::optional<double> Canvas::depth_at(glm::ivec2 pixel) const {
  const glm::ivec2 at(pixel.x, size_.y - 1 - pixel.y);
  if (at.x < 0 || at.y < 0 || at.x >= size_.x || at.y >= size_.y) return std::nullopt;
  blit(sampled_.frame, resolved_.frame, at, at + 1, GL_DEPTH_BUFFER_BIT);
  float depth = 1;
  glReadPixels(at.x, at.y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
  return depth < 1 ? std::optional<double>(depth) : std::nullopt;
}

}  // namespace rill::viewer::gl
