#pragma once

#include "app/backdrop_renderer.hpp"
#include "shell/editor.hpp"
#include "view/imgui_compat.hpp"

namespace shove::editor {

/// Owns the ImGui context, and draws the editor with OpenGL. The GL context must stay current.
class Renderer {
 public:
  /// Throws Error if a shader does not compile.
  Renderer(Editor& editor, float scale);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Pixels to the point.
  void set_scale(float scale);
  /// Builds one frame of the interface, and draws it into the bound framebuffer.
  void draw(int width, int height, double seconds);

 private:
  static void draw_backdrop(const ImDrawList* list, const ImDrawCmd* command);
  static void draw_bodies(const ImDrawList* list, const ImDrawCmd* command);
  void renew_fonts();

  Editor& editor_;
  float screen_scale_;
  float scale_;  ///< That of the fonts, with the user's zoom.
  BackdropRenderer backdrop_;
  unsigned program_ = 0;
  unsigned vertex_array_ = 0;
  unsigned instance_buffer_ = 0;
  unsigned point_texture_ = 0;
};

}  // namespace shove::editor
