#include "debug/text.hpp"
#include "panels/panels.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {

void draw_status_bar(Editor& editor) {
  const Frame& frame = editor.bench.frame();
  std::string right;
  const Vec2 mouse = vec(ImGui::GetMousePos());
  if (const ShownBody* body = frame.find(editor.hovered)) {
    right = body->look->name + ", mass " + brief(body->def.mass) + "     ";
  }
  if (holds(editor.camera.screen, mouse)) right += brief(editor.camera.to_world(mouse)) + "     ";
  right += frame.runner->world().settings().solver == Solver::robust ? "robust" : "pairwise";
  right += " solver";
  const Aabb area = free_area();
  const float split = area.max.x - ImGui::CalcTextSize(right.c_str()).x;
  ImGui::GetWindowDrawList()->AddText({split, area.min.y}, palette::dim, right.c_str());
  ImGui::PushClipRect(im(area.min), {split - px(16), area.max.y}, true);
  if (editor.notice.empty()) {
    text(editor.tool().hint(), palette::dim);
  } else {
    text(editor.notice);
    tooltip(editor.notice);
  }
  ImGui::PopClipRect();
}

}  // namespace shove::editor
