#include "debug/text.hpp"
#include "ui/agenda.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/toolbox.hpp"
#include "ui/widgets.hpp"
#include "view/camera.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct StatusBarPanel {
  Workbench& bench;
  Agenda& agenda;
  Picking& picking;
  Toolbox& toolbox;
  Camera& camera;
};

void draw_status_bar(StatusBarPanel& panel) {
  const Frame& frame = panel.bench.frame();
  std::string right;
  const Vec2 mouse = vec(ImGui::GetMousePos());
  if (const ShownBody* body = frame.find(panel.picking.hovered)) {
    right = body->look->name + ", mass " + brief(body->def.mass) + "     ";
  }
  if (holds(panel.camera.screen, mouse)) right += brief(panel.camera.to_world(mouse)) + "     ";
  right += frame.runner->world().settings().solver == Solver::robust ? "robust" : "pairwise";
  right += " solver";
  const Aabb area = free_area();
  const float split = area.max.x - ImGui::CalcTextSize(right.c_str()).x;
  ImGui::GetWindowDrawList()->AddText({split, area.min.y}, palette::dim, right.c_str());
  ImGui::PushClipRect(im(area.min), {split - px(16), area.max.y}, true);
  if (panel.agenda.notice.empty()) {
    text(panel.toolbox.tool().hint(), palette::dim);
  } else {
    text(panel.agenda.notice);
    tooltip(panel.agenda.notice);
  }
  ImGui::PopClipRect();
}

}  // namespace

void add_status_bar_panel(Parts& parts) { parts.add_panel({Pane::status, draw_status_bar}); }

}  // namespace shove::editor
