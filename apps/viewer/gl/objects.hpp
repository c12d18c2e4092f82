#pragma once

// The viewer's own use of OpenGL 3.3. Nothing in this folder is installed.

#define GLEW_NO_GLU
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

/// Finds GL's functions, once a context is current. They are the same for every context.
void load_functions();

/// Clears GL's pending errors, and turns them into an OutOfMemory or a BackendError.
void check(std::string_view operation);

GLint limit(GLenum name);
std::string text(GLenum name);

}  // namespace rill::viewer::gl
