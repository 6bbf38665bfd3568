#include "app/renderer.hpp"

#include <cstddef>
#include <utility>

#include <imgui_impl_opengl3.h>

#include "app/gl_parts.hpp"
#include "assets.hpp"
#include "ui/panes.hpp"
#include "ui/scenery.hpp"
#include "view/camera.hpp"
#include "view/fonts.hpp"

namespace shove::editor {
namespace {

/// Into the bound texture, row by row. WebGL has no buffer textures.
void upload_points(const std::vector<Vec2>& points) {
  constexpr GLsizei width = 2048;
  const auto count = static_cast<GLsizei>(points.size());
  const GLsizei rows = count / width;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, width, rows + 1, 0, GL_RG, GL_FLOAT, nullptr);
  if (rows > 0)
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, rows, GL_RG, GL_FLOAT, points.data());
  if (const GLsizei rest = count % width; rest > 0)
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, rest, 1, GL_RG, GL_FLOAT, &points[count - rest]);
}

/// Confines drawing to the command's rectangle, and gives the renderer that it names.
Renderer& begin_command(const ImDrawCmd* command) {
  const ImVec4 clip = command->ClipRect;
  glScissor(static_cast<GLint>(clip.x), static_cast<GLint>(ImGui::GetIO().DisplaySize.y - clip.w),
            static_cast<GLsizei>(clip.z - clip.x), static_cast<GLsizei>(clip.w - clip.y));
  return *static_cast<Renderer*>(command->UserCallbackData);
}

}  // namespace

Renderer::Renderer(Editor& editor, float scale)
    : editor_(editor),
      screen_scale_(scale),
      scale_(scale),
      program_(make_program("body", assets::body_vertex_shader(), assets::body_fragment_shader())) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigMacOSXBehaviors = false;  // Input hands Cmd over as Ctrl.
  apply_theme(scale);
  ImGui_ImplOpenGL3_Init(glsl_version);

  glGenVertexArrays(1, &vertex_array_);
  glGenBuffers(1, &instance_buffer_);
  glGenTextures(1, &point_texture_);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_);
  instance_attribute<BodyInstance>(0, 4, GL_FLOAT, offsetof(BodyInstance, centre));
  instance_attribute<BodyInstance>(1, 4, GL_FLOAT, offsetof(BodyInstance, half_size));
  instance_attribute<BodyInstance>(2, 4, GL_FLOAT, offsetof(BodyInstance, first_point));
  instance_attribute<BodyInstance>(3, 4, GL_UNSIGNED_BYTE, offsetof(BodyInstance, color));
  editor_.get<Scenery>().draw_batch = draw_bodies;
  editor_.get<Scenery>().draw_backdrop = draw_backdrop;
  editor_.get<Scenery>().renderer = this;
}

Renderer::~Renderer() {
  editor_.get<Scenery>().draw_batch = editor_.get<Scenery>().draw_backdrop = nullptr;
  glDeleteTextures(1, &point_texture_);
  glDeleteBuffers(1, &instance_buffer_);
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Renderer::set_scale(float scale) {
  // On a screen of another density, the view shows as much as it did.
  editor_.get<Camera>().scale *= scale / std::exchange(screen_scale_, scale);
}

void Renderer::renew_fonts() {
  const float scale =
      screen_scale_ * std::min(editor_.get<Panes>().layout.zoom, Layout::most_zoom) / 100;
  if (scale == scale_ && !lacks_glyphs()) return;
  scale_ = scale;
  // Destroying only its objects would leave the backend of ImGui 1.86 with stale buffer sizes.
  ImGui_ImplOpenGL3_Shutdown();
  apply_theme(scale);
  ImGui_ImplOpenGL3_Init(glsl_version);
}

void Renderer::draw(int width, int height, double seconds) {
  renew_fonts();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  io.DeltaTime = std::max(static_cast<float>(seconds), 1e-5F);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  editor_.draw();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Renderer::draw_backdrop(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  Renderer& self = begin_command(command);
  self.backdrop_.draw(self.editor_.get<Scenery>().backdrop, self.editor_.get<Camera>(),
                      vec(ImGui::GetIO().DisplaySize));
}

void Renderer::draw_bodies(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const auto& self = begin_command(command);
  const BodyBatch& batch = self.editor_.get<Scenery>().batch;
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  glUseProgram(self.program_);
  glUniform2f(glGetUniformLocation(self.program_, "display_size"), display.x, display.y);
  glUniform1i(glGetUniformLocation(self.program_, "points"), 1);
  glBindVertexArray(self.vertex_array_);
  upload(GL_ARRAY_BUFFER, self.instance_buffer_, batch.instances);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, self.point_texture_);
  upload_points(batch.points);
  glActiveTexture(GL_TEXTURE0);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(batch.instances.size()));
}

}  // namespace shove::editor
