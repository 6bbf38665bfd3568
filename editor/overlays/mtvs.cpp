#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/coloring.hpp"
#include "view/thinning.hpp"
#include "view/visibility.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// A shorter MTV is drawn this long, and thin, so that its direction shows.
constexpr float least_arrow = 16;

/// The arrow at the contact, and for the pair under study the part by which each body gives way.
void draw_mtv(const Canvas& canvas, const Frame& frame, const ShownMtv& shown) {
  const float pixels = length(shown.mtv) * canvas.camera.scale;
  if (pixels <= 0) return;
  const bool studied = frame.in_focus(shown.a) && frame.in_focus(shown.b);
  const float stretch = std::max(1.0F, px(least_arrow) * (studied ? 1.4F : 1.0F) / pixels);
  const Vec2 mtv = shown.mtv * (studied && shown.a != frame.focus->a ? -stretch : stretch);
  const float width = stretch > 1 ? 1.2F : 2.2F;
  canvas.arrow(shown.point - mtv * 0.5F, shown.point + mtv * 0.5F, palette::mtv, width);
  if (!studied || (frame.push && !frame.push->is_mtv)) return;
  const FocusPair& pair = *frame.focus;
  canvas.arrow(pair.def_a.position, pair.def_a.position - mtv * pair.share_a,
               color_of(frame, pair.a), width);
  canvas.arrow(pair.def_b.position, pair.def_b.position + mtv * pair.share_b,
               color_of(frame, pair.b), width);
}

/// A push that is no MTV shows as the moves that it makes.
void draw_moves(const Canvas& canvas, const Frame& frame, const TracePush& push) {
  const float pixels = std::max(length(push.move_a), length(push.move_b)) * canvas.camera.scale;
  if (pixels <= 0) return;
  const float stretch = std::max(1.0F, px(least_arrow) / pixels);
  for (const auto& [id, move] : {std::pair(push.a, push.move_a), std::pair(push.b, push.move_b)}) {
    const ShownBody* body = frame.find(id);
    if (!body) continue;
    const Vec2 from = body->def.position - move;
    canvas.arrow(from, from + move * stretch, color_of(frame, *body), stretch > 1 ? 1.2F : 2.2F);
  }
}

void draw_mtvs(const Canvas& canvas, Viewer& bench) {
  const Frame& frame = bench.frame();
  const Visibility visibility(canvas.camera);
  std::vector<Claim> claims;
  for (std::size_t item = 0; item < frame.mtvs.size(); ++item) {
    const ShownMtv& shown = frame.mtvs[item];
    if (bench.moment() || visibility.marked(frame, shown.a, shown.b, shown.point))
      claims.push_back({item, shown.point, length(shown.mtv),
                        frame.in_focus(shown.a) && frame.in_focus(shown.b)});
  }
  thin_out(claims, {16, 40}, frame, canvas.camera);
  for (const Claim& claim : claims) draw_mtv(canvas, frame, frame.mtvs[claim.item]);
  if (frame.push && !frame.push->is_mtv) draw_moves(canvas, frame, *frame.push);
}

}  // namespace

void add_mtvs_overlay(Parts& parts) {
  parts.add_overlay({Layer::arrows, draw_mtvs, "mtvs", "MTV arrows", "1",
                     "In a crowd, the deepest. A thin arrow is longer than life."});
}

}  // namespace shove::editor
