#include <rill/runtime/error.hpp>
#include <rill/viewer/gl/objects.hpp>

#include <fmt/core.h>

#include <mutex>

namespace rill::viewer::gl {

void load_functions() {
  // GLEW keeps them in globals, which another thread's viewer may be reading.
  static std::mutex mutex;
  static bool are_loaded = false;
  const std::scoped_lock lock(mutex);
  if (are_loaded) return;
  // GLEW goes on to GLX's functions, which an EGL context neither has nor needs.
  const GLenum status = glewInit();
  if ((status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) || !GLEW_VERSION_3_3) {
    throw BackendError("the viewer needs OpenGL 3.3, but found " + text(GL_VERSION));
  }
  glGetError();
  are_loaded = true;
}

void check(std::string_view operation) {
  GLenum error = glGetError();
  if (error == GL_NO_ERROR) return;
  // Each kind may have a flag of its own, and one that stayed would be blamed on the next call.
  constexpr int kinds = 8;
  for (int kind = 1; kind < kinds; ++kind) {
    if (glGetError() == GL_OUT_OF_MEMORY) error = GL_OUT_OF_MEMORY;
  }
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

}  // namespace rill::viewer::gl
