#pragma once

// The viewer's own use of OpenGL 3.3. Nothing in this folder is installed.

#include <GL/glew.h>

#include <string>
#include <string_view>

namespace rill::viewer::gl {

/// Owns the name of a GL object, given the functions that make and delete its kind.
class Object {
 public:
  using Make = void (*)(GLsizei, GLuint*);
  using Delete = void (*)(GLsizei, const GLuint*);

  Object(Make make, Delete remove) : remove_(remove) { make(1, &name_); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() { remove_(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  Delete remove_;
  GLuint name_ = 0;
};

/// Finds GL's functions, once a context is current.
void load_functions();

/// Turns GL's first pending error into an OutOfMemory or a BackendError.
void check(std::string_view operation);

GLint limit(GLenum name);
std::string text(GLenum name);

/// Throws OutOfMemory unless the host has the room. A software renderer's own allocations succeed
/// regardless, and the process is killed when it touches them.
void require_host_memory(double bytes, std::string_view purpose);

}  // namespace rill::viewer::gl
