#include "debug/text.hpp"
#include "ui/overlays.hpp"
#include "ui/parts.hpp"
#include "ui/scenery.hpp"
#include "view/canvas.hpp"
#include "view/coloring.hpp"
#include "view/thinning.hpp"
#include "view/visibility.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

constexpr std::size_t few_contacts = 50;

const std::string& caption(const ShownBody& body) {
  return body.look->label.empty() ? body.look->name : body.look->label;
}

/// Names the pair under study, with each body's share of the push, clear of the arrows.
void draw_pair_tags(const Canvas& canvas, const Frame& frame, const FocusPair& pair) {
  const bool shares =
      pair.separation.depth() > frame.noise_between(pair.a, pair.b, pair.separation.point) &&
      pair.share_a + pair.share_b > 0 && (!frame.push || frame.push->is_mtv);
  const bool stacked = std::abs(pair.separation.normal.y) > 0.7F;
  const bool b_above = !stacked || pair.separation.normal.y > 0;
  for (const BodyId id : {pair.a, pair.b}) {
    const ShownBody& body = *frame.find(id);
    // In a crowd, a tag beside a body lies on another.
    const bool crowded = !frame.push && frame.contacts.size() > few_contacts;
    const bool roomy = shorter_side(body.box) * canvas.camera.scale >= px(30);
    if (crowded && roomy) canvas.label(centre_of(body.box), caption(body), color_of(frame, body));
    if (crowded && (roomy || !body.selected)) continue;
    std::string words = caption(body);
    if (shares && !crowded)
      words += "  " + percent(id == pair.a ? pair.gives_way.x : pair.gives_way.y);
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

void draw_studied_labels(const Canvas& canvas, Viewer& bench) {
  const Frame& frame = bench.frame();
  if (frame.focus) draw_pair_tags(canvas, frame, *frame.focus);
}

void draw_labels(const Canvas& canvas, Viewer& bench, const Scenery& scenery,
                 const Overlays& overlays) {
  if (!overlays.is_on("labels")) return;
  const Frame& frame = bench.frame();
  const bool sensors = overlays.is_on("sensor-marks");
  const Visibility visibility(canvas.camera);
  std::vector<Claim> claims;
  for (std::size_t item = 0; item < frame.bodies.size(); ++item) {
    const ShownBody& body = frame.bodies[item];
    if (!visibility.marked(&body) || frame.in_focus(body.id)) continue;
    if (body.def.sensor && !body.selected && !sensors) continue;
    const Vec2 room = size_of(body.box) * canvas.camera.scale;
    if (room.y >= ImGui::GetFontSize() &&
        room.x >= ImGui::CalcTextSize(caption(body).c_str()).x + px(4)) {
      if (body.selected || canvas.is_clear(centre_of(body.box)))
        claims.push_back({item, centre_of(body.box), room.x * room.y, body.selected});
    } else if (body.selected && frame.has_small_selection()) {
      canvas.tag({centre_of(body.box).x, body.box.min.y}, {0, -1}, caption(body),
                 color_of(frame, body));
    }
  }
  thin_out(claims, {40, 110}, frame, canvas.camera);
  // Of two that would cover each other the first stays: the selection's, or the smaller body's.
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) {
    return std::pair(!claim.of_selection, claim.importance);
  });
  for (const Claim& claim : claims) {
    const ShownBody& body = frame.bodies[claim.item];
    const bool wall = body.def.mass == infinite_mass && body.look->label.empty();
    if (scenery.over_pictures) {
      canvas.label(claim.at, caption(body), wall ? palette::body : palette::text, true);
    } else {
      canvas.label(claim.at, caption(body),
                   faded(palette::text, wall && !body.selected ? 0.5F : 0.9F));
    }
  }
}

}  // namespace

void add_labels_overlay(Parts& parts) {
  parts.add_overlay({Layer::tags, draw_studied_labels, "labels", "Labels", "7"});
  // Plain names come last, and take the room that is left.
  parts.add_overlay({Layer::names, draw_labels});
}

}  // namespace shove::editor
