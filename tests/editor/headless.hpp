#pragma once

#include <thread>

#include "shell/editor.hpp"
#include "storage/preferences.hpp"
#include "testing/live_check.hpp"
#include "testing/suite.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/panes.hpp"
#include "ui/persistence.hpp"
#include "ui/picking.hpp"
#include "ui/scenery.hpp"
#include "ui/snapping.hpp"
#include "ui/toolbox.hpp"
#include "view/camera.hpp"
#include "view/marks.hpp"
#include "workbench/probe.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// The whole interface with no window: frames are built, but not drawn.
class Headless {
 public:
  /// The command `first` is given before any frame, as --do gives it.
  explicit Headless(Document document, Vec2 size = {1600, 960}, const char* first = nullptr,
                    float scale = 1)
      : editor(std::move(document)) {
    if (first) commands.run(first);
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = im(size);
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    apply_theme(scale);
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
  Workbench& bench = editor.get<Workbench>();
  ActionQueue& actions = editor.get<ActionQueue>();
  Commands& commands = editor.get<Commands>();
  Dialog& dialog = editor.get<Dialog>();
  Files& files = editor.get<Files>();
  Persistence& persistence = editor.get<Persistence>();
  LiveCheck& live = editor.get<LiveCheck>();
  Panes& panes = editor.get<Panes>();
  Picking& picking = editor.get<Picking>();
  Preferences& preferences = editor.get<Preferences>();
  Probe& probe = editor.get<Probe>();
  Scenery& scenery = editor.get<Scenery>();
  Suite& suite = editor.get<Suite>();
  Toolbox& toolbox = editor.get<Toolbox>();
  Camera& camera = editor.get<Camera>();
  Snapping& snapping = editor.get<Snapping>();
};

inline void press(Headless& ui, const char* shortcut) {
  ui.editor.press_keys(shortcut);
  ui.frame();
}

inline void point_at(Headless& ui, Vec2 world, bool down) {
  compat::set_mouse_position(ui.camera.to_screen(world));
  ui.frame();
  compat::set_mouse_button(ImGuiMouseButton_Left, down);
  ui.frame();
  ui.frame();
}

/// Runs the command, if any, and waits for checks to end.
inline void settle(Headless& ui, const char* id = nullptr) {
  if (id) ui.commands.run(id);
  for (ui.frame(); ui.editor.testing(); ui.editor.update(0)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  ui.frame();
}

/// At 50 pixels to the unit, so the grid's spacing is 0.5.
struct Desk : Headless {
  explicit Desk(std::vector<scene::Body> bodies = {})
      : Headless(Document(scene::Scene{.bodies = std::move(bodies)})) {
    camera.centre = {0, 0};
    camera.scale = 50;
  }

  void drag(Vec2 from, Vec2 to) {
    point_at(*this, from, true);
    point_at(*this, to, true);
    point_at(*this, to, false);
  }
  void click(Vec2 at) { drag(at, at); }
  void select(const std::vector<std::string>& names) { bench.select(Selection(names)); }
};

}  // namespace shove::editor
