#pragma once

#include <rill/models/picture.hpp>
#include <rill/viewer/gl/objects.hpp>

#include <glm/mat4x4.hpp>

namespace rill::viewer::gl {

class Program {
 public:
  /// `macros` goes before both sources. Throws BackendError with the compiler's words.
  Program(const std::string& macros, const char* vertex_source, const char* fragment_source);

  void use() const { glUseProgram(program_); }

  /// These set a uniform of the program in use, if it has it.
  void set(const char* name, int value) const { glUniform1i(place(name), value); }
  void set(const char* name, float value) const { glUniform1f(place(name), value); }
  void set(const char* name, Colour value) const;
  void set(const char* name, const glm::dmat4& value) const;

 private:
  GLint place(const char* name) const { return glGetUniformLocation(program_, name); }

  Object program_;
};

/// Draws the one triangle of `cover_vertex_shader`, with the program in use.
void cover_viewport();

}  // namespace rill::viewer::gl
