#include "panels/mark_lane.hpp"

#include <map>

#include <shove/scene/text.hpp>

#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "ui/widgets.hpp"
#include "view/fonts.hpp"

namespace shove::editor {

void draw_marks(const scene::Scene& scene, const Aabb& area, StepRange range) {
  std::map<float, const scene::Mark*> by_column;
  for (const scene::Mark& mark : scene.marks) {
    const auto part = static_cast<float>((mark.step - range.first) / range.span);
    if (part >= 0 && part <= 1)
      by_column.emplace(std::floor(area.min.x + part * size_of(area).x), &mark);
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (auto at = by_column.begin(); at != by_column.end();) {
    const auto [x, mark] = *at++;
    list.AddRectFilled({x, area.min.y}, {x + px(1), area.max.y}, palette::load);
    const float end = at != by_column.end() ? at->first - px(2) : area.max.x;
    if (end - x < px(30)) continue;
    list.PushClipRect({x, area.min.y}, {end, area.max.y}, true);
    want_glyphs(mark->text);
    list.AddText({x + px(4), area.min.y}, palette::load, scene::printable(mark->text).c_str());
    list.PopClipRect();
  }
}

void describe_marks(const scene::Scene& scene, int step, int slack) {
  int room = 8;
  for (const scene::Mark& mark : scene.marks) {
    if (std::abs(mark.step - step) > slack || room-- <= 0) continue;
    text(scene::printable(mark.text) + ", at step " + grouped(mark.step), palette::load);
  }
}

}  // namespace shove::editor
