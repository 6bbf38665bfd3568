#include "debug/text.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/toolbox.hpp"
#include "ui/widgets.hpp"
#include "view/camera.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

struct StatusBarPanel {
  Viewer& bench;
  ActionQueue& actions;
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
  const bool noticed = !panel.actions.notice.empty();
  const std::string left = noticed ? panel.actions.notice : panel.toolbox.tool().hint();
  const Aabb area = free_area();
  const float split =
      std::max(area.max.x - ImGui::CalcTextSize(right.c_str()).x, centre_of(area).x);
  text_within({split, area.min.y}, area.max.x + 1, right, palette::dim);
  text_within(area.min, split - px(16), left, noticed ? palette::text : palette::dim);
  ImGui::Dummy({std::max(split - area.min.x, 1.0F), ImGui::GetFontSize()});
  if (area.min.x + ImGui::CalcTextSize(left.c_str()).x > split - px(16)) tooltip(left);
}

}  // namespace

void add_status_bar_panel(Parts& parts) { parts.add_panel({Pane::status, draw_status_bar}); }

}  // namespace shove::editor
