#include "debug/text.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "view/canvas.hpp"
#include "view/visibility.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

const std::string& caption(const ShownBody& body) {
  return body.look->label.empty() ? body.look->name : body.look->label;
}

/// Names the pair under study, with each body's share of the push, clear of the arrows.
void draw_pair_tags(const Canvas& canvas, const Frame& frame, const FocusPair& pair) {
  const ShownMtv* push = nullptr;
  for (const ShownMtv& shown : frame.mtvs) {
    if (frame.in_focus(shown.a) && frame.in_focus(shown.b)) push = &shown;
  }
  const bool stacked = std::abs(pair.separation.normal.y) > 0.7F;
  const bool b_above = !stacked || pair.separation.normal.y > 0;
  for (const BodyId id : {pair.a, pair.b}) {
    const ShownBody& body = *frame.find(id);
    std::string words = caption(body);
    if (push) words += "  " + percent(id == push->a ? push->share_a : push->share_b);
    const bool above = b_above == (id == pair.b);
    const Vec2 size = size_of(body.box);
    Vec2 at{centre_of(body.box).x, above ? body.box.max.y : body.box.min.y};
    Vec2 direction{0, above ? 1 : -1};
    // The end of a long wall may be far from the action.
    if (size.x > 4 * size.y)
      at.x = std::clamp(pair.separation.point.x, body.box.min.x, body.box.max.x);
    if (size.y > 4 * size.x) {
      const bool right = centre_of(body.box).x > pair.separation.point.x;
      at = {right ? body.box.max.x : body.box.min.x, pair.separation.point.y};
      at.y += px(above ? 40 : -40) / canvas.camera.scale;
      direction = {right ? 1 : -1, 0};
    }
    canvas.tag(at, direction, words, color_of(frame, body));
  }
}

void draw_labels(const Canvas& canvas, Workbench& bench, const Scenery& scenery) {
  const Frame& frame = bench.frame();
  const Visibility visibility(canvas.camera);
  for (const ShownBody& body : frame.bodies) {
    if (!visibility.marked(&body) || frame.in_focus(body.id)) continue;
    const std::string& words = caption(body);
    const bool wall = body.def.mass == infinite_mass && body.look->label.empty();
    const Vec2 room = size_of(body.box) * canvas.camera.scale;
    if (room.y >= ImGui::GetFontSize() && room.x >= ImGui::CalcTextSize(words.c_str()).x + px(4)) {
      if (scenery.over_pictures) {
        canvas.tag(centre_of(body.box), {0, 0}, words, wall ? palette::body : palette::text);
      } else {
        canvas.label(centre_of(body.box), words,
                     faded(palette::text, wall && !body.selected ? 0.5F : 0.9F));
      }
    } else if (body.selected && frame.selected.size() <= 2) {
      canvas.tag({centre_of(body.box).x, body.box.min.y}, {0, -1}, words, color_of(frame, body));
    }
  }
  if (frame.focus) draw_pair_tags(canvas, frame, *frame.focus);
}

}  // namespace

void add_labels_overlay(Parts& parts) {
  parts.add_overlay({Layer::tags, draw_labels, "labels", "Labels", "7"});
}

}  // namespace shove::editor
