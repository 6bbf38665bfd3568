
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/overlays.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/scenery.hpp"
#include "ui/toolbox.hpp"
#include "view/camera.hpp"
#include "view/canvas.hpp"
#include "view/coloring.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

constexpr float zoom_per_notch = 1.2F;

struct ViewportPanel {
  Viewer& bench;
  ActionQueue& actions;
  const Overlays& overlays;
  Picking& picking;
  Scenery& scenery;
  Toolbox& toolbox;
  Camera& camera;
  Coloring& coloring;
  Commands& commands;
  bool menu_of_selection = false;
};

/// Where this step's expectations want the selected bodies.
std::vector<Aabb> expected_places(Viewer& bench) {
  const Frame& frame = bench.frame();
  std::vector<Aabb> places;
  for (const scene::Expectation& expectation : bench.scene().expect) {
    const auto* wanted = std::get_if<scene::ExpectBody>(&expectation.check);
    if (expectation.step != bench.step() || !wanted || !wanted->position) continue;
    const ShownBody* body = frame.find(frame.runner->find(wanted->body));
    if (body && body->selected)
      places.push_back(bounding_box(body->def.shape, {*wanted->position, body->def.angle}));
  }
  return places;
}

void meet_framing(ViewportPanel& panel) {
  if (panel.scenery.framing == Framing::box) {
    panel.scenery.framing = Framing::none;
    return panel.camera.frame(panel.scenery.framed_box, 1);
  }
  if (panel.scenery.framing == Framing::selection && panel.bench.seeking() &&
      panel.bench.direction() == 0)
    return;
  const Frame& frame = panel.bench.frame();
  const bool selection = panel.scenery.framing == Framing::selection && !frame.selected.empty();
  std::optional<Aabb> box;
  if (!selection) box = frame.runner->world().settings().bounds;
  const bool pictured = !selection && panel.scenery.has_pictures();
  if (pictured)
    box = merged(box.value_or(*panel.scenery.backdrop->box), *panel.scenery.backdrop->box);
  if (const MapSource* map = panel.bench.document().map(); map && !selection) {
    for (const Aabb& object : map->object_boxes) box = merged(box.value_or(object), object);
  }
  for (const ShownBody& body : frame.bodies) {
    if (body.selected || !selection) box = merged(box.value_or(body.box), body.box);
  }
  for (const Aabb& expected : expected_places(panel.bench))
    box = merged(box.value_or(expected), expected);
  // A few bodies get room around them, for their Minkowski outline and for dragging.
  const bool few =
      !pictured && frame.bodies.size() <= 3 && !frame.runner->world().settings().bounds;
  const bool close_up = selection ? frame.selected.size() <= 3 : few;
  panel.camera.frame(box.value_or(Aabb{{-10, -6}, {10, 6}}), box && close_up ? 0.45F : 0.87F);
  panel.scenery.framing = Framing::none;
}

/// A right-click that does not pan opens the menu of what is under it.
void offer_menu(ViewportPanel& panel, const ShownBody* body) {
  if (!ImGui::IsMouseReleased(ImGuiMouseButton_Right) ||
      ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] > px(4) * px(4))
    return;
  if (body && !body->selected) panel.picking.choose_later(body->look->name);
  panel.menu_of_selection = body != nullptr;
  ImGui::OpenPopup("context");
}

void handle_mouse(ViewportPanel& panel) {
  const ImGuiIO& io = ImGui::GetIO();
  Camera& camera = panel.camera;
  ImGui::SetCursorScreenPos(im(camera.screen.min));
  ImGui::InvisibleButton("canvas", im(size_of(camera.screen)),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const Vec2 mouse = vec(io.MousePos);
  const bool over = ImGui::IsItemHovered();
  if (over && panel.picking.swipe != Vec2{0, 0}) {
    camera.pan(panel.picking.swipe);
  } else if (over && io.MouseWheel != 0) {
    camera.zoom(std::pow(zoom_per_notch, io.MouseWheel), mouse);
  }
  if (ImGui::IsItemActive() && !io.MouseDown[ImGuiMouseButton_Left]) camera.pan(vec(io.MouseDelta));

  const Pointer pointer{camera.to_world(mouse), mouse, io.KeyShift, io.KeyCtrl,
                        ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)};
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
    panel.picking.cursor = over ? std::optional(pointer.world) : std::nullopt;
  if (over && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    panel.actions.defer([&panel, pointer] { panel.toolbox.begin_stroke(pointer); });
  } else if (panel.toolbox.in_stroke() && !io.MouseDown[ImGuiMouseButton_Left]) {
    panel.actions.defer([&panel, pointer] { panel.toolbox.end_stroke(pointer); });
  } else if (panel.toolbox.in_stroke() && panel.toolbox.stroke_lags(pointer)) {
    panel.actions.defer([&panel, pointer] { panel.toolbox.continue_stroke(pointer); });
  }
  if (!over || panel.toolbox.in_stroke()) return;
  const ShownBody* body = panel.bench.frame().pick(pointer.world, px(3) / camera.scale);
  if (body) panel.picking.next_hovered = body->id;
  offer_menu(panel, body);
}

void draw_viewport(ViewportPanel& panel) {
  const Vec2 corner = vec(ImGui::GetWindowPos());
  panel.camera.screen = {corner, corner + vec(ImGui::GetWindowSize())};
  if (panel.scenery.framing != Framing::none) meet_framing(panel);
  ImGui::PushClipRect(im(panel.camera.screen.min), im(panel.camera.screen.max), false);
  const bool filmed = panel.scenery.animation.has_value();
  if (!filmed) handle_mouse(panel);

  const Frame& frame = panel.bench.frame();
  const Canvas canvas(panel.camera);
  panel.scenery.over_pictures = false;
  panel.overlays.draw(canvas, Layer::ground);
  panel.scenery.batch.build(frame, panel.camera, panel.coloring.colors(),
                            panel.scenery.over_pictures);
  panel.scenery.hand_over(*canvas.list, panel.scenery.draw_batch);
  if (const auto& bounds = frame.runner->world().settings().bounds)
    canvas.box(*bounds, palette::body);
  if (const ShownBody* body = frame.find(panel.picking.hovered))
    canvas.body(body->def.shape, body->def.pose(), palette::text, 1.5F, faded(palette::text, 0.1F));
  if (!filmed) panel.toolbox.tool().claim_room(canvas);
  if (frame.has_small_selection()) {
    for (const BodyId id : frame.selected) {
      // No tag can hide a large body.
      const Aabb& box = frame.find(id)->box;
      if (shorter_side(box) * panel.camera.scale < px(100)) canvas.keep_clear(box);
    }
  }
  for (const Layer layer : {Layer::marks, Layer::labels, Layer::arrows, Layer::tags})
    panel.overlays.draw(canvas, layer);
  if (!filmed) panel.toolbox.tool().draw(canvas);
  panel.overlays.draw(canvas, Layer::names);
  if (frame.bodies.empty() && panel.toolbox.holds("select")) {
    canvas.tag(panel.camera.centre, {0, 0},
               panel.scenery.backdrop
                   ? "Nothing in this map is solid so far.\nTick a layer in the Map tab."
                   : "Press B for a box, C for a disk or\nShift+B for a room, then drag here.\n"
                     "Ctrl+K finds any command.",
               palette::dim);
  }
  panel.overlays.draw(canvas, Layer::window);
  ImGui::PopClipRect();
  panel.commands.context_menu(panel.menu_of_selection);
}

}  // namespace

void add_viewport_panel(Parts& parts) { parts.add_panel({Pane::view, draw_viewport}); }

}  // namespace shove::editor
