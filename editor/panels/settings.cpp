#include "debug/text.hpp"
#include "document/edits.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "view/camera.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

using SetNumber = void (*)(Settings&, float);

struct SettingsPanel {
  Workbench& bench;
  ActionQueue& actions;
  Camera& camera;
  bool script_settings = false;
};

void commit(SettingsPanel& panel, const Settings& settings) {
  validate(settings);
  panel.bench.edit("Settings", [&](scene::Scene& scene, int step) {
    (panel.script_settings ? script_settings : replace_settings)(scene, step, settings);
  });
}

void number_field(SettingsPanel& panel, const Settings& settings, const char* name, float value,
                  SetNumber set) {
  ImGui::PushID(name);
  if (auto typed = text_field("##number", number_to_fit(value))) {
    panel.actions.defer([&panel, next = settings, name, set, words = std::move(*typed)]() mutable {
      set(next, parse_number(name, words));
      commit(panel, next);
    });
  }
  ImGui::PopID();
}

template <typename Choice>
void either(const char* label, Choice& value, const char* first, const char* second) {
  form_label(label);
  button_row({first, second}, [&](int index, float width) {
    const auto own = static_cast<Choice>(index);
    if (toggle_button(index == 0 ? first : second, value == own, width)) value = own;
  });
}

void draw_numbers(SettingsPanel& panel, const Settings& now) {
  const auto line = [&](const char* label, float value, const char* tip, SetNumber set) {
    form_label(label);
    number_field(panel, now, label, value, set);
    tooltip(tip);
  };
  line("Iterations", static_cast<float>(now.iterations), "Passes over the contacts.",
       [](Settings& s, float v) { s.iterations = parse_count("Iterations", exact(v)); });
  line("Steps/s", now.steps_per_second, "Steps in a second of game time.",
       [](Settings& s, float v) { s.steps_per_second = v; });
  line("Crush ratio", now.crush_ratio, "A crush needs a pusher this many times heavier.",
       [](Settings& s, float v) { s.crush_ratio = v; });
  line("Threads", static_cast<float>(now.threads), "Results do not depend on it.",
       [](Settings& s, float v) { s.threads = parse_count("Threads", exact(v)); });
}

void draw_switches(Settings& next) {
  int index = 0;
  const auto option = [&](const char* label, bool& value, const char* tip) {
    if (index++ % 2 == 1) second_column(label);
    ImGui::Checkbox(label, &value);
    tooltip(tip);
  };
  option("Push", next.push, "Off: detect only.");
  option("Bounce", next.bounce, "Off: no contact changes a velocity.");
  option("Continuous", next.continuous, "Off: fast bodies can pass through things.");
  option("Events", next.events, "Off: no events, so no breakpoints on them either.");
  option("Sleep", next.sleep, "Off: bodies at rest are tested in every step.");
  option("SIMD", next.simd, "Vector instructions. Results do not depend on it.");
}

void draw_bounds(SettingsPanel& panel, const Settings& now, Settings& next) {
  bool bounded = now.bounds.has_value();
  if (ImGui::Checkbox("World bounds", &bounded)) {
    const Aabb view = panel.camera.visible();
    const auto grain = static_cast<float>(round_up_nicely(size_of(view).y / 50));
    const auto snap = [&](Vec2 v) {
      return Vec2{std::round(v.x / grain), std::round(v.y / grain)};
    };
    next.bounds = Aabb{(snap(view.min) + 1.0F) * grain, (snap(view.max) - 1.0F) * grain};
    if (!bounded) next.bounds.reset();
  }
  tooltip("Four walls that face inwards.");
  if (!now.bounds) return;
  const auto corner = [&](const char* label, Vec2 value, const char* x, SetNumber set_x,
                          const char* y, SetNumber set_y) {
    form_label(label);
    ImGui::SetNextItemWidth((ImGui::GetContentRegionAvail().x - px(4)) / 2);
    number_field(panel, now, x, value.x, set_x);
    ImGui::SameLine(0, px(4));
    ImGui::SetNextItemWidth(-1);
    number_field(panel, now, y, value.y, set_y);
  };
  corner(
      "Min", now.bounds->min, "Min x", [](Settings& s, float v) { s.bounds->min.x = v; }, "Min y",
      [](Settings& s, float v) { s.bounds->min.y = v; });
  corner(
      "Max", now.bounds->max, "Max x", [](Settings& s, float v) { s.bounds->max.x = v; }, "Max y",
      [](Settings& s, float v) { s.bounds->max.y = v; });
}

void draw_settings(SettingsPanel& panel) {
  const Settings now = panel.bench.frame().runner->world().settings();
  Settings next = now;
  either("Solver", next.solver, "robust", "pairwise");
  either("Pairs by", next.broad_phase, "sweep", "brute force");
  draw_numbers(panel, now);
  draw_switches(next);
  draw_bounds(panel, now, next);
  ImGui::Separator();
  ImGui::Checkbox("Only from this step on", &panel.script_settings);
  tooltip("On: a change joins the script. Off: the run is replayed with it, up to this step.");
  form_label("Description");
  if (auto typed = text_field("##description", panel.bench.scene().description)) {
    panel.actions.defer([&panel, words = std::move(*typed)] {
      panel.bench.edit("Description", [&](scene::Scene& scene, int) { scene.description = words; });
    });
  }
  if (next != now) panel.actions.defer([&panel, next] { commit(panel, next); });
}

}  // namespace

void add_settings_panel(Parts& parts) {
  parts.add_panel({Pane::side, draw_settings, "show-settings", "Settings", "F7"});
}

}  // namespace shove::editor
