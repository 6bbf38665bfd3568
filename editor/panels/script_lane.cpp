#include "panels/script_lane.hpp"

#include <utility>

#include "debug/script_text.hpp"
#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "document/edits.hpp"
#include "ui/widgets.hpp"
#include "workbench/selection_edits.hpp"

namespace shove::editor {
namespace {

constexpr std::size_t max_tooltip_entries = 8;

void draw_key(Vec2 at, ImU32 color) {
  const float r = px(4.5F);
  ImGui::GetWindowDrawList()->AddQuadFilled({at.x, at.y - r}, {at.x + r, at.y}, {at.x, at.y + r},
                                            {at.x - r, at.y}, color);
}

void describe_step(const scene::Scene& scene, int step) {
  std::string words = "Step " + grouped(step);
  const auto entries = script_at(scene, step);
  for (const auto& entry : entries.first(std::min(entries.size(), max_tooltip_entries))) {
    words += "\n" + summary(entry.action);
  }
  if (entries.size() > max_tooltip_entries) words += "\n…";
  tooltip(words + "\nClick to edit, or drag to another step.");
}

}  // namespace

void draw_script_lane(ScriptLane& keys, const Aabb& lane, StepRange range) {
  const scene::Scene& scene = keys.bench.scene();

  const auto place = [&](double step) {
    const auto part = static_cast<float>((step - range.first) / range.span);
    return Vec2{std::floor(lane.min.x + part * size_of(lane).x), centre_of(lane).y};
  };
  const Vec2 mouse = vec(ImGui::GetMousePos());
  std::optional<int> nearest;
  float least = px(6);
  float drawn = -1;
  for (const scene::ScriptEntry& entry : scene.script) {
    const Vec2 at = place(entry.step);
    if (at.x < lane.min.x - 1 || at.x > lane.max.x || std::exchange(drawn, at.x) == at.x) continue;
    draw_key(at, std::holds_alternative<scene::Query>(entry.action) ? palette::dim : palette::b);
    if (std::abs(at.x - mouse.x) >= least || !holds(grown(lane, px(1)), {at.x, mouse.y})) continue;
    least = std::abs(at.x - mouse.x);
    nearest = entry.step;
  }
  // The last item is the scrubber, which leaves a press on a key to this lane.
  std::optional<int>& held = keys.held_script_step;
  if (ImGui::IsItemActivated()) held = nearest;
  keys.script_key_hovered = nearest.has_value();
  if (!held) {
    if (nearest) draw_key(place(*nearest), palette::text);
    if (nearest) describe_step(scene, *nearest);
    return;
  }
  const float part = std::clamp((mouse.x - lane.min.x) / size_of(lane).x, 0.0F, 1.0F);
  const bool moved = std::abs(mouse.x - place(*held).x) > px(6);
  const int to = moved ? static_cast<int>(std::lround(range.first + part * range.span)) : *held;
  draw_key(place(to), palette::text);
  ImGui::SetTooltip("Step %d", to);
  if (ImGui::IsItemActive()) return;
  const auto entries = script_at(scene, *std::exchange(held, std::nullopt));
  keys.panes.show("show-script");
  if (moved) {
    keys.actions.defer([&bench = keys.bench, first = entries.data() - scene.script.data(),
                        count = entries.size(), to] { move_script(bench, first, count, to); });
  } else if (!entries.empty()) {
    keys.actions.defer(
        [&bench = keys.bench, to, names = bodies_of(entries.front())] { bench.go_to(to, names); });
  }
}

}  // namespace shove::editor
