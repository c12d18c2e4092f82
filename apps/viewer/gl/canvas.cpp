#include <rill/viewer/gl/canvas.hpp>
#include <rill/viewer/gl/shaders.hpp>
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

/// Four on every known driver, though OpenGL 3.3 promises textures only one.
int layer_samples() {
  return std::min({4, limit(GL_MAX_COLOR_TEXTURE_SAMPLES), limit(GL_MAX_DEPTH_TEXTURE_SAMPLES)});
}

}  // namespace

void Canvas::Target::resize(glm::ivec2 wanted, int samples) {
  if (wanted == size) return;
  const std::string picture = fmt::format("a picture of {}x{}", wanted.x, wanted.y);
  // A viewport past its limit is cut short without an error.
  glm::ivec2 viewport{};
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, &viewport.x);
  const int longest = std::min({limit(GL_MAX_TEXTURE_SIZE), viewport.x, viewport.y});
  if (std::max(wanted.x, wanted.y) > longest) {
    throw SizeError(fmt::format("{} is over OpenGL's limit of {} a side", picture, longest));
  }
  // With room for the picture itself, and for reading that.
  require_host_memory(8.0 * (samples + 2) * wanted.x * wanted.y, picture);

  size = {};
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
  const GLenum kind = samples > 0 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
  const auto attach = [&](GLuint texture, GLint internal_format, GLenum format, GLenum place) {
    glBindTexture(kind, texture);
    if (samples > 0) {
      glTexImage2DMultisample(kind, samples, internal_format, wanted.x, wanted.y, GL_TRUE);
    } else {
      glTexImage2D(kind, 0, internal_format, wanted.x, wanted.y, 0, format, GL_UNSIGNED_BYTE,
                   nullptr);
      glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, place, kind, texture, 0);
  };
  attach(colour, GL_RGBA8, GL_RGBA, GL_COLOR_ATTACHMENT0);
  attach(depth, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_DEPTH_ATTACHMENT);
  check("making " + picture);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw SizeError("OpenGL cannot make " + picture);
  }
  size = wanted;
}

void Canvas::begin(glm::ivec2 size, bool has_layer) {
  has_layer_ = false;
  // The larger is the first to be refused.
  if (has_layer) layer_.resize(size, layer_samples());
  picture_.resize(size, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, picture_.frame);
  glViewport(0, 0, size.x, size.y);
  glDisable(GL_DEPTH_TEST);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void Canvas::begin_layer(bool writes_depth) {
  has_stale_colours_ = writes_depth;
  glBindFramebuffer(GL_FRAMEBUFFER, layer_.frame);
  glDepthMask(GL_TRUE);
  glClearColor(0, 0, 0, 0);
  glClear(GL_DEPTH_BUFFER_BIT | (has_stale_colours_ ? 0 : GL_COLOR_BUFFER_BIT));
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
}

void Canvas::end_layer() {
  if (!blender_) {
    blender_.emplace(fmt::format("#define SAMPLES {}\n", layer_samples()), cover_vertex_shader,
                     layer_fragment_shader);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, picture_.frame);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  blender_->use();
  blender_->set("has_stale_colours", has_stale_colours_ ? 1 : 0);
  blender_->set("depths", 1);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, layer_.depth);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, layer_.colour);
  cover_viewport();
  has_layer_ = true;
}

void Canvas::copy_to_window() const {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (picture_.size.x > 0) blit(picture_.frame, 0, {}, picture_.size, GL_COLOR_BUFFER_BIT);
}

Picture Canvas::read() const {
  const glm::ivec2 size = picture_.size;
  const std::int64_t width = size.x;
  Picture picture{size, Array<Colour>(width * size.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, picture_.frame);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
  check("reading the picture");
  const auto row = [&](int number) { return picture.pixels.data() + number * width; };
  for (int top = 0; top < size.y / 2; ++top) {
    std::swap_ranges(row(top), row(top + 1), row(size.y - 1 - top));
  }
  return picture;
}

std::optional<double> Canvas::depth_at(glm::ivec2 pixel) const {
  const glm::ivec2 size = picture_.size;
  const glm::ivec2 at(pixel.x, size.y - 1 - pixel.y);
  if (!has_layer_ || at != clamp(at, glm::ivec2(0), size - 1)) return std::nullopt;
  blit(layer_.frame, picture_.frame, at, at + 1, GL_DEPTH_BUFFER_BIT);
  float depth = 1;
  glReadPixels(at.x, at.y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
  return depth < 1 ? std::optional<double>(depth) : std::nullopt;
}

}  // namespace rill::viewer::gl
