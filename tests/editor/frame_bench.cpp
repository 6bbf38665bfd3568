// Times the editor's own work in one frame at 10,000 bodies: building the frame, the panels, the
// overlays and the instance data. The engine's step and GL are left out.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>

#include "headless.hpp"

namespace shove::editor {
namespace {

constexpr int rooms_across = 10;
constexpr int frames = 120;

/// 100 rooms, each of 4 walls, 24 walkers and 72 crates.
scene::Scene dungeon() {
  scene::Scene scene;
  const auto add = [&](const char* stem, const BodyDef& def) {
    scene.bodies.push_back({stem + std::to_string(scene.bodies.size()), def});
  };
  for (int room = 0; room < rooms_across * rooms_across; ++room) {
    const Vec2 centre =
        Vec2(std::div(room, rooms_across).rem, std::div(room, rooms_across).quot) * 22.0F;
    for (const float side : {-1.0F, 1.0F}) {
      add("wall", {Box{{22, 1}}, centre + Vec2{0, 8.5F * side}, 0, infinite_mass});
      add("wall", {Box{{1, 16}}, centre + Vec2{10.5F * side, 0}, 0, infinite_mass});
    }
    for (int n = 0; n < 96; ++n) {
      const auto cell = std::div(n, 12);
      const Vec2 at = centre + (Vec2(cell.rem, cell.quot) - Vec2{5.5F, 3.5F}) * 1.6F;
      const Vec2 velocity = rotated({2, 0}, static_cast<float>(n * 47 + room * 13));
      if (n % 4 == 0) add("walker", {Disk{}, at, 0, 80, velocity});
      if (n % 4 != 0) add("crate", {Box{}, at, 0, 20});
    }
  }
  return scene;
}

/// `before` is not timed.
void measure(Headless& ui, const char* name, const std::function<void()>& before) {
  std::vector<double> times;
  for (int frame = 0; frame < frames; ++frame) {
    before();
    const double start = seconds_now();
    ui.draw();
    times.push_back((seconds_now() - start) * 1000);
  }
  std::sort(times.begin(), times.end());
  std::printf("%-44s %8.2f %8.2f\n", name, times[frames / 2], times[frames * 95 / 100]);
}

void run_all() {
  Headless ui{Document(dungeon())};
  Editor& editor = ui.editor;
  Workbench& bench = editor.bench;
  const auto tick = [&] { editor.update(1.0 / 60); };
  std::printf("%zu bodies, milliseconds a frame%13s %8s %8s\n", bench.scene().bodies.size(), "",
              "median", "95%");
  bench.select(Selection({"walker4"}));
  bench.go_to(120);
  editor.update(0);
  measure(ui, "paused, all in view", tick);
  bench.play(1);
  measure(ui, "playing, all in view", tick);
  editor.panels.debug_tab = PanelState::contacts_tab;
  measure(ui, "playing, contact table open", tick);
  editor.panels.debug_tab = PanelState::events_tab;
  measure(ui, "playing, event log open", tick);
  editor.panels.debug_tab = PanelState::step_tab;
  editor.camera.frame({{-11, -11}, {11, 11}}, 1);
  measure(ui, "playing, one room in view", tick);
  measure(ui, "stepping while paused", [&] {
    bench.step_by(1);
    tick();
  });
  editor.panels.debug_tab = PanelState::why_tab;
  measure(ui, "inside a step, push by push", [&] { bench.walk(Stride::push, 1); });
}

}  // namespace
}  // namespace shove::editor

int main() { shove::editor::run_all(); }
