#include <rill/runtime/context.hpp>
#include <rill/runtime/error.hpp>
#include <rill/viewer/gl/objects.hpp>

#include <fmt/core.h>

namespace rill::viewer::gl {

void load_functions() {
  // GLEW goes on to GLX's functions, which an EGL context neither has nor needs.
  const GLenum status = glewInit();
  if ((status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) || !GLEW_VERSION_3_3) {
    throw BackendError("the viewer needs OpenGL 3.3, but found " + text(GL_VERSION));
  }
  glGetError();
}

void check(std::string_view operation) {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return;
  if (error == GL_OUT_OF_MEMORY) {
    throw OutOfMemory(fmt::format("OpenGL ran out of memory in {}", operation));
  }
  throw BackendError(fmt::format("OpenGL failed in {}: error {:#x}", operation, error));
}

GLint limit(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

std::string text(GLenum name) {
  const GLubyte* value = glGetString(name);
  return value != nullptr ? reinterpret_cast<const char*>(value) : "none";
}

void require_host_memory(double bytes, std::string_view purpose) {
  constexpr double too_small_to_ask = 64e6;
  if (bytes < too_small_to_ask) return;
  const auto available = static_cast<double>(Context(Backend::cpu).available_bytes());
  if (bytes <= available) return;
  throw OutOfMemory(fmt::format("{} would need {} of memory, but only {} is free", purpose,
                                bytes_text(bytes), bytes_text(available)));
}

}  // namespace rill::viewer::gl
