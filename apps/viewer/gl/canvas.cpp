#include <rill/viewer/gl/canvas.hpp>
#include <rill/viewer/host_memory.hpp>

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

void Canvas::Target::bind(glm::ivec2 wanted, int samples) {
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
  if (wanted == size) return;
  const std::string picture = fmt::format("a picture of {}x{}", wanted.x, wanted.y);
  // A viewport past its limit is cut short without an error.
  glm::ivec2 viewport{};
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, &viewport.x);
  const int longest = std::min({limit(GL_MAX_RENDERBUFFER_SIZE), viewport.x, viewport.y});
  if (std::max(wanted.x, wanted.y) > longest) {
    throw SizeError(fmt::format("{} is over OpenGL's limit of {} a side", picture, longest));
  }
  // With room for the resolved picture, and for reading that.
  require_host_memory(8.0 * (samples + 2) * wanted.x * wanted.y, picture);

  size = {};
  const auto attach = [&](GLuint buffer, GLenum format, GLenum place) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, wanted.x, wanted.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer);
  };
  attach(colour, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  check("making " + picture);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw SizeError("OpenGL cannot make " + picture);
  }
  size = wanted;
}

void Canvas::begin(glm::ivec2 size, bool is_sampled) {
  constexpr int samples = 4;  // which every OpenGL 3.3 has
  is_sampled_ = false;
  // The larger comes first, so that a refusal keeps the last picture.
  if (is_sampled) sampled_.bind(size, samples);
  resolved_.bind(size, 0);
  is_sampled_ = is_sampled;
  if (is_sampled) glBindFramebuffer(GL_FRAMEBUFFER, sampled_.frame);
  glViewport(0, 0, size.x, size.y);
}

void Canvas::resolve() const {
  if (is_sampled_) blit(sampled_.frame, resolved_.frame, {}, resolved_.size, GL_COLOR_BUFFER_BIT);
}

void Canvas::copy_to_window() const {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (resolved_.size.x > 0) blit(resolved_.frame, 0, {}, resolved_.size, GL_COLOR_BUFFER_BIT);
}

Picture Canvas::read() const {
  const glm::ivec2 size = resolved_.size;
  const std::int64_t width = size.x;
  Picture picture{size, Array<Colour>(width * size.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.frame);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
  check("reading the picture");
  const auto row = [&](int number) { return picture.pixels.data() + number * width; };
  for (int top = 0; top < size.y / 2; ++top) {
    std::swap_ranges(row(top), row(top + 1), row(size.y - 1 - top));
  }
  return picture;
}

std::optional<double> Canvas::depth_at(glm::ivec2 pixel) const {
  const glm::ivec2 size = resolved_.size;
  const glm::ivec2 at(pixel.x, size.y - 1 - pixel.y);
  if (at.x < 0 || at.y < 0 || at.x >= size.x || at.y >= size.y) return std::nullopt;
  if (is_sampled_) blit(sampled_.frame, resolved_.frame, at, at + 1, GL_DEPTH_BUFFER_BIT);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.frame);
  float depth = 1;
  glReadPixels(at.x, at.y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
  return depth < 1 ? std::optional<double>(depth) : std::nullopt;
}

}  // namespace rill::viewer::gl
