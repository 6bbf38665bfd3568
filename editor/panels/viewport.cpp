#include "panels/panels.hpp"
#include "ui/editor.hpp"

namespace shove::editor {
namespace {

constexpr float zoom_per_notch = 1.2F;

bool has_pictures(const Editor& editor) { return editor.backdrop && editor.backdrop->box; }

void meet_framing(Editor& editor) {
  const Frame& frame = editor.bench.frame();
  const bool selection = editor.framing == Framing::selection && !frame.selected.empty();
  std::optional<Aabb> box = selection ? std::nullopt : frame.runner->world().settings().bounds;
  const bool pictured = !selection && has_pictures(editor);
  if (pictured) box = merged(box.value_or(*editor.backdrop->box), *editor.backdrop->box);
  for (const ShownBody& body : frame.bodies) {
    if (body.selected || !selection) box = merged(box.value_or(body.box), body.box);
  }
  // A few bodies get room around them, for their Minkowski outline and for dragging.
  const bool few =
      !pictured && frame.bodies.size() <= 3 && !frame.runner->world().settings().bounds;
  const bool close_up = selection ? frame.selected.size() <= 3 : few;
  editor.camera.frame(box.value_or(Aabb{{-10, -6}, {10, 6}}), box && close_up ? 0.45F : 0.87F);
  editor.framing = Framing::none;
}

void handle_mouse(Editor& editor) {
  const ImGuiIO& io = ImGui::GetIO();
  Camera& camera = editor.camera;
  ImGui::SetCursorScreenPos(im(camera.screen.min));
  ImGui::InvisibleButton("canvas", im(size_of(camera.screen)),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const Vec2 mouse = vec(io.MousePos);
  const bool over = ImGui::IsItemHovered();
  if (over && io.MouseWheel != 0) camera.zoom(std::pow(zoom_per_notch, io.MouseWheel), mouse);
  if (ImGui::IsItemActive() && !io.MouseDown[ImGuiMouseButton_Left]) camera.pan(vec(io.MouseDelta));

  const Pointer pointer{camera.to_world(mouse), mouse, io.KeyShift, io.KeyCtrl};
  if (over && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    editor.defer([&editor, pointer] { editor.begin_stroke(pointer); });
  } else if (editor.in_stroke() && !io.MouseDown[ImGuiMouseButton_Left]) {
    editor.defer([&editor, pointer] { editor.end_stroke(pointer); });
  } else if (editor.in_stroke() && editor.stroke_lags(pointer)) {
    editor.defer([&editor, pointer] { editor.continue_stroke(pointer); });
  }
  if (!over || editor.in_stroke()) return;
  const ShownBody* body = editor.bench.frame().pick(pointer.world, px(3) / camera.scale);
  if (body) editor.next_hovered = body->id;
}

}  // namespace

void draw_viewport(Editor& editor) {
  const Vec2 corner = vec(ImGui::GetWindowPos());
  editor.camera.screen = {corner, corner + vec(ImGui::GetWindowSize())};
  if (editor.framing != Framing::none) meet_framing(editor);
  ImGui::PushClipRect(im(editor.camera.screen.min), im(editor.camera.screen.max), false);
  handle_mouse(editor);

  const Frame& frame = editor.bench.frame();
  const Canvas canvas(editor.camera);
  const auto hand_over = [&](ImDrawCallback draw) {
    if (!draw) return;
    canvas.list->AddCallback(draw, editor.renderer);
    canvas.list->AddCallback(ImDrawCallback_ResetRenderState, nullptr);
  };
  if (editor.overlays.map_images) hand_over(editor.draw_backdrop);
  if (editor.overlays.grid) canvas.grid(true);
  const bool over_pictures = editor.overlays.map_images && has_pictures(editor);
  editor.batch.build(frame, editor.camera, over_pictures);
  hand_over(editor.draw_batch);
  if (const ShownBody* body = frame.find(editor.hovered)) {
    const Aabb view = editor.camera.visible();
    canvas.body(body->def.shape, body->def.pose(), palette::text, 1.5F, faded(palette::text, 0.1F));
    for (const float x : {body->reach.min.x, body->reach.max.x}) {
      const Vec2 top{x, std::clamp(body->box.min.y, view.min.y, view.max.y)};
      if (editor.overlays.intervals) canvas.dashed_line(top, {x, view.min.y}, palette::dim);
    }
  }
  editor.tool().claim_room(editor, canvas);
  draw_overlays(canvas, editor.bench, editor.overlays, over_pictures);
  if (!editor.bench.moment()) draw_failures(canvas, frame, editor.bench.scene(), editor.live);
  editor.tool().draw(editor, canvas);
  if (frame.bodies.empty() && editor.tool_kind() == ToolKind::select) {
    canvas.tag(
        editor.camera.centre, {0, 0},
        editor.backdrop
            ? "Nothing in this map is solid so far. Tick a layer in the Map tab."
            : "Press B for a box, C for a disk or L for walls, then click or drag here. Ctrl+G "
              "opens the gallery.",
        palette::dim);
  }
  if (editor.overlays.legend) draw_legend(canvas, editor.overlays);
  draw_banners(editor, canvas);
  ImGui::PopClipRect();
}

}  // namespace shove::editor
