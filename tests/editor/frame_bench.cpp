// Times the editor's own work in one frame at 10,000 bodies: the timeline's bookkeeping, the
// panels, the overlays and the instance data. GL is left out, and the engine's time is shown apart.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>

#include <shove/scene/file.hpp>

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

double milliseconds(const std::function<void()>& work) {
  const double start = seconds_now();
  work();
  return (seconds_now() - start) * 1000;
}

/// Of one frame, in milliseconds.
struct Cost {
  double editor = 0;
  double engine = 0;
};

void report(const char* name, const std::function<Cost()>& frame) {
  std::vector<double> editor;
  std::vector<double> engine;
  for (int n = 0; n < frames; ++n) {
    const Cost cost = frame();
    editor.push_back(cost.editor);
    engine.push_back(cost.engine);
  }
  std::sort(editor.begin(), editor.end());
  std::sort(engine.begin(), engine.end());
  std::printf("%-34s %14.2f %12.2f %14.2f\n", name, editor[frames / 2], editor[frames * 95 / 100],
              engine[frames / 2]);
}

double survey_milliseconds(const World& world) {
  static Trace trace;
  return milliseconds([&] { world.survey(trace); });
}

/// A frame in which the run advances by one step. The engine's part is the step and, when paused,
/// the survey, which is timed on a second call.
Cost stepping_frame(Headless& ui) {
  Workbench& bench = ui.bench;
  const bool paused = bench.direction() == 0;
  if (paused) bench.step_by(1);
  const double update = milliseconds([&] { ui.editor.update(1.0 / 60); });
  const World& world = bench.timeline().arrived().world();
  const StepStats& stats = world.stats();
  const double step =
      stats.move_ms + stats.sweep_ms + stats.test_ms + stats.push_ms + stats.events_ms;

  const double draw = milliseconds([&] { ui.draw(); });
  const double survey = paused ? survey_milliseconds(world) : 0;
  return {update - step + draw - survey, step + survey};
}

void run_all() {
  Headless ui{Document(dungeon())};
  Workbench& bench = ui.bench;
  const auto stepping = [&] { return stepping_frame(ui); };
  const auto still = [&] { return Cost{milliseconds([&] { ui.frame(); })}; };
  std::printf("%zu bodies, ms a frame%11s %14s %12s %14s\n", bench.scene().bodies.size(), "",
              "editor median", "editor 95%", "engine median");
  bench.select(Selection({"walker4"}));
  bench.go_to(120);
  ui.editor.update(0);
  report("paused, all in view", still);
  bench.play(1);
  report("playing, all in view", stepping);
  ui.panes.show("show-contacts");
  report("playing, contact table open", stepping);
  ui.panes.show("show-events");
  report("playing, event log open", stepping);
  ui.panes.show("show-step");
  ui.camera.frame({{-11, -11}, {11, 11}}, 1);
  report("playing, one room in view", stepping);
  bench.play(0);
  report("stepping while paused", stepping);
  ui.panes.show("show-why");
  report("inside a step, push by push", [&] {
    bench.walk(Stride::push, 1);
    return still();
  });

  bench.go_to(0);
  bench.begin_gesture();
  report("dragging at step 0", [&] {
    const double whole = milliseconds([&] {
      bench.edit_selection("Move", [](scene::Body& body) { body.def.position.x += 0.01F; });
      ui.frame();
    });
    const double survey = survey_milliseconds(bench.frame().runner->world());
    return Cost{whole - survey, survey};
  });
  std::printf("letting go, once %32.2f\n", milliseconds([&] { bench.end_gesture(); }));
}

}  // namespace
}  // namespace shove::editor

/// With an argument, it also saves its scene there.
int main(int argc, char** argv) try {
  if (argc > 1) shove::scene::save(shove::editor::dungeon(), argv[1]);
  shove::editor::run_all();
} catch (const std::exception& error) {
  std::fprintf(stderr, "shove-editor-bench: %s\n", error.what());
  return 1;
}
