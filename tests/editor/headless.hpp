#pragma once

#include <thread>

#include "ui/commands.hpp"
#include "ui/editor.hpp"

namespace shove::editor {

/// The whole interface with no window: frames are built, but not drawn.
class Headless {
 public:
  /// The command `first` is given before any frame, as --do gives it.
  explicit Headless(Document document, Vec2 size = {1600, 960}, const char* first = nullptr)
      : editor(std::move(document)) {
    if (first) run(editor, command(first));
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

/// Runs the command, if any, and waits for checks to end.
inline void settle(Headless& ui, const char* id = nullptr) {
  if (id) run(ui.editor, command(id));
  for (ui.frame(); ui.editor.testing(); ui.editor.update(0)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  ui.frame();
}

/// At 50 pixels to the unit, so the grid's spacing is 0.5.
struct Desk : Headless {
  explicit Desk(std::vector<scene::Body> bodies = {})
      : Headless(Document(scene::Scene{.bodies = std::move(bodies)})) {
    editor.camera.centre = {0, 0};
    editor.camera.scale = 50;
  }

  void drag(Vec2 from, Vec2 to) {
    point_at(*this, from, true);
    point_at(*this, to, true);
    point_at(*this, to, false);
  }
  void click(Vec2 at) { drag(at, at); }
  void select(const std::vector<std::string>& names) { bench.select(Selection(names)); }

  Workbench& bench = editor.bench;
};

}  // namespace shove::editor
