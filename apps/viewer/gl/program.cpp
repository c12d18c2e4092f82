#include <rill/viewer/gl/program.hpp>

#include <array>

namespace rill::viewer::gl {

Program::Program(const std::string& macros, const char* vertex_source, const char* fragment_source)
    : program_([](GLsizei, GLuint* name) { *name = glCreateProgram(); },
               [](GLsizei, const GLuint* name) { glDeleteProgram(*name); }) {
  std::string log;
  std::array<char, 512> words{};
  const auto attach = [&](GLenum stage, const char* source) {
    const std::array parts{"#version 330 core\n", macros.c_str(), source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, words.size(), nullptr, words.data());
    log += words.data();
    glAttachShader(program_, shader);
    glDeleteShader(shader);
  };
  attach(GL_VERTEX_SHADER, vertex_source);
  attach(GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program_);
  GLint is_linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &is_linked);
  if (is_linked == GL_TRUE) return;
  glGetProgramInfoLog(program_, words.size(), nullptr, words.data());
  throw BackendError("OpenGL refused a shader: " + log + words.data());
}

void Program::set(const char* name, Colour value) const {
  const glm::vec4 shares = glm::vec4(value) / 255.0f;
  glUniform4fv(place(name), 1, &shares.x);
}

void Program::set(const char* name, const glm::dmat4& value) const {
  const glm::mat4 rounded(value);
  glUniformMatrix4fv(place(name), 1, GL_FALSE, &rounded[0].x);
}

void cover_viewport() {
  for (const GLuint place : {0, 1, 2}) glDisableVertexAttribArray(place);
  glDisable(GL_CULL_FACE);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace rill::viewer::gl
