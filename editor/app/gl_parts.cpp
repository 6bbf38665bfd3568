#include "app/gl_parts.hpp"

#include <array>

#include <shove/error.hpp>

namespace shove::editor {
namespace {

void attach_shader(GLuint program, GLenum kind, std::string_view source, const std::string& name) {
  const GLuint shader = glCreateShader(kind);
  const std::string whole =
      std::string(glsl_version)
          .append(
              "\nprecision highp float; precision highp int; precision highp sampler2D;\n#line 1\n")
          .append(source);
  const char* text = whole.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  std::array<char, 2048> log{};
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (!compiled) throw Error(name + ": " + log.data());
}

}  // namespace

GLuint make_program(const std::string& name, std::string_view vertex, std::string_view fragment) {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, vertex, "shaders/" + name + ".vert");
  attach_shader(program, GL_FRAGMENT_SHADER, fragment, "shaders/" + name + ".frag");
  glLinkProgram(program);
  GLint linked = 0;
  std::array<char, 2048> log{};
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  if (!linked) throw Error("the " + name + " shaders do not link: " + log.data());
  return program;
}

}  // namespace shove::editor
