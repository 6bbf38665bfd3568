#include "app/renderer.hpp"

#include <array>
#include <cstddef>

#include <glad/gl.h>
#include <imgui_impl_opengl3.h>

#include <shove/error.hpp>

#include "ui/assets.hpp"

namespace shove::editor {
namespace {

void attach_shader(GLuint program, GLenum kind, std::string_view source, const std::string& name) {
  const GLuint shader = glCreateShader(kind);
  const char* text = source.data();
  const auto size = static_cast<GLint>(source.size());
  glShaderSource(shader, 1, &text, &size);
  glCompileShader(shader);
  GLint compiled = 0;
  std::array<char, 2048> log{};
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (!compiled) throw Error(name + ": " + log.data());
}

GLuint make_program() {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, assets::body_vertex_shader(), "shaders/body.vert");
  attach_shader(program, GL_FRAGMENT_SHADER, assets::body_fragment_shader(), "shaders/body.frag");
  glLinkProgram(program);
  GLint linked = 0;
  std::array<char, 2048> log{};
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  if (!linked) throw Error(std::string("the body shaders do not link: ") + log.data());
  return program;
}

void instance_attribute(GLuint location, GLint count, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
  const auto* pointer = reinterpret_cast<const void*>(offset);
  glVertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(BodyInstance), pointer);
  glVertexAttribDivisor(location, 1);
}

template <typename Item>
void upload(GLenum target, GLuint buffer, const std::vector<Item>& items) {
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(),
               GL_STREAM_DRAW);
}

}  // namespace

Renderer::Renderer(Editor& editor, float scale)
    : editor_(editor), scale_(scale), program_(make_program()) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  apply_theme(scale);
  ImGui_ImplOpenGL3_Init("#version 330 core");

  glGenVertexArrays(1, &vertex_array_);
  glGenBuffers(1, &instance_buffer_);
  glGenBuffers(1, &point_buffer_);
  glGenTextures(1, &point_texture_);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_);
  instance_attribute(0, 4, GL_FLOAT, offsetof(BodyInstance, centre));
  instance_attribute(1, 4, GL_FLOAT, offsetof(BodyInstance, half_size));
  instance_attribute(2, 3, GL_FLOAT, offsetof(BodyInstance, first_point));
  instance_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(BodyInstance, color));
  editor_.draw_batch = draw_bodies;
  editor_.draw_batch_data = this;
}

Renderer::~Renderer() {
  editor_.draw_batch = nullptr;
  glDeleteTextures(1, &point_texture_);
  glDeleteBuffers(1, &point_buffer_);
  glDeleteBuffers(1, &instance_buffer_);
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Renderer::set_scale(float scale) {
  if (scale == scale_) return;
  scale_ = scale;
  apply_theme(scale);
  // The next frame makes them again, with the new fonts.
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

void Renderer::draw(int width, int height, double seconds) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  io.DeltaTime = std::max(static_cast<float>(seconds), 1e-5F);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  editor_.draw();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Renderer::draw_bodies(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const auto& self = *static_cast<const Renderer*>(command->UserCallbackData);
  const BodyBatch& batch = self.editor_.batch;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const ImVec4 clip = command->ClipRect;
  glScissor(static_cast<GLint>(clip.x), static_cast<GLint>(display.y - clip.w),
            static_cast<GLsizei>(clip.z - clip.x), static_cast<GLsizei>(clip.w - clip.y));
  glUseProgram(self.program_);
  glUniform2f(glGetUniformLocation(self.program_, "display_size"), display.x, display.y);
  glUniform1i(glGetUniformLocation(self.program_, "points"), 1);
  glBindVertexArray(self.vertex_array_);
  upload(GL_ARRAY_BUFFER, self.instance_buffer_, batch.instances);
  upload(GL_TEXTURE_BUFFER, self.point_buffer_, batch.points);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_BUFFER, self.point_texture_);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32F, self.point_buffer_);
  glActiveTexture(GL_TEXTURE0);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(batch.instances.size()));
}

}  // namespace shove::editor
