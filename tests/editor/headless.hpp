#pragma once

#include "ui/editor.hpp"

namespace shove::editor {

/// The whole interface with no window: frames are built, but not drawn.
class Headless {
 public:
  explicit Headless(Document document, Vec2 size = {1600, 960}) : editor(std::move(document)) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = im(size);
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    apply_theme(1);
    io.Fonts->Build();
    frame();
  }
  Headless(const Headless&) = delete;
  Headless& operator=(const Headless&) = delete;
  ~Headless() { ImGui::DestroyContext(); }

  void draw() {
    ImGui::NewFrame();
    editor.draw();
    ImGui::Render();
  }

  void frame(double seconds = 0) {
    editor.update(seconds);
    draw();
  }

  Editor editor;
};

inline void press(Headless& ui, const char* shortcut) {
  ui.editor.press_keys(shortcut);
  ui.frame();
}

inline void point_at(Headless& ui, Vec2 world, bool down) {
  compat::set_mouse_position(ui.editor.camera.to_screen(world));
  ui.frame();
  compat::set_mouse_button(ImGuiMouseButton_Left, down);
  ui.frame();
  ui.frame();
}

}  // namespace shove::editor
