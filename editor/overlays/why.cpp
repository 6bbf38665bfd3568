// What the Why panel says, in the view.

#include <algorithm>

#include "document/anchors.hpp"
#include "ui/panes.hpp"
#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "workbench/explainer.hpp"

namespace shove::editor {
namespace {

/// In points. The other arrows are to the same scale.
constexpr float longest_cause = 64;
constexpr std::size_t most_causes = 4;
/// A smaller body, in points, has room for its main cause alone.
constexpr float least_surrounded = 36;
/// Of the longest.
constexpr float least_cause = 0.2F;

const char* caption_of(Support support) {
  switch (support) {
    case Support::locked_door:
      return "locked";
    case Support::hinge_limit:
      return "hinge limit";
    case Support::hinge:
      return "the hinge bears it";
    case Support::guard:
      return "may not be pushed";
    case Support::axis:
      return "its axis bears it";
    case Support::opponent:
      return "pushes back";
    case Support::wall:
    case Support::mass:
      break;
  }
  return "bears the load";
}

/// Returns where it ends.
Vec2 draw_chain(const Canvas& canvas, const Frame& frame, const ShownBody& body,
                const Blockage& blockage) {
  std::vector<Vec2> points{body.def.position};
  for (const TraceLoad& load : blockage.chain) {
    if (!load.link) points.push_back(load.point);
    const ShownBody* next = frame.find(load.b);
    if (!next) continue;
    if (const ShownBody* last = load.link ? frame.find(load.a) : nullptr) {
      const PairRule rule = frame.runner->world().pair_rule(load.a, load.b);
      points.push_back(anchor_in_world(last->def.pose(), rule.anchors[0]));
      points.push_back(anchor_in_world(next->def.pose(), rule.anchors[1]));
    }
    canvas.body(next->def.shape, next->def.pose(), palette::load, 2);
    if (load.link || load.b != blockage.bearer) points.push_back(next->def.position);
  }
  const ShownBody* bearer = frame.find(blockage.bearer);
  if (bearer && bearer->def.hinge) points.push_back(bearer->def.hinge->pivot);
  canvas.path(points, palette::backdrop, 7);
  canvas.path(points, palette::load, 4);
  for (const TraceLoad& load : blockage.chain) canvas.dot(load.point, palette::contact, 3.5F);
  canvas.dot(points.back(), palette::text, 4.5F);
  return points.back();
}

/// Each arrow ends on the body, on the side of its neighbour.
void draw_causes(const Canvas& canvas, const Frame& frame, const ShownBody& body,
                 const Explainer& explainer, const Explanation& motion, bool roomy) {
  const std::vector<Total>& totals = explainer.totals(motion);
  float longest = 0;
  for (const Total& total : totals) longest = std::max(longest, length(total.move));
  if (longest <= frame.noise_between(body.id, body.id, body.def.position)) return;
  for (std::size_t index = 0; index < std::min(totals.size(), roomy ? most_causes : 1); ++index) {
    const Total& total = totals[index];
    const float part = length(total.move) / longest;
    if (part < least_cause || frame.was_placed(total.other)) continue;
    const Vec2 way = total.move / length(total.move);
    const ShownBody* other = frame.find(total.other);
    Vec2 tip = body.def.position - way * (shorter_side(body.box) / 2);
    if (other)
      tip = separation(body.def.shape, body.def.pose(), other->def.shape, other->def.pose()).point;
    const Vec2 tail = tip - way * (part * px(longest_cause) / canvas.camera.scale);
    if (other && !other->selected && !frame.in_focus(other->id))
      canvas.body(other->def.shape, other->def.pose(), palette::contact, 2);
    canvas.arrow(tail, tip, palette::backdrop, 5.5F);
    canvas.arrow(tail, tip, palette::contact, 3);
    canvas.keep_clear(box_between(roomy ? tail : (tail + tip) * 0.5F, tip));
    // A name beside the arrow would lie on some other body of a crowd.
    const bool on_body = roomy && other && other->def.mass != infinite_mass;
    if (!on_body) canvas.tag(tail, -way, explainer.name_of(total), palette::contact);
    if (on_body && !frame.in_focus(other->id))
      canvas.tag(other->def.position, {0, 0}, explainer.name_of(total), palette::contact);
  }
}

void draw_findings(const Canvas& canvas, Viewer& bench, Explainer& explainer, const Panes& panes) {
  if (!panes.shows("show-why") || bench.moment()) return;
  const Frame& frame = bench.frame();
  const Findings& found = explainer.findings();
  if (!found.motion || frame.hides(frame.selected.front())) return;
  const ShownBody& body = *frame.find(frame.selected.front());
  const bool roomy = length(size_of(body.box)) * canvas.camera.scale >= px(least_surrounded);
  if (body.placed) return;
  const auto stands = [&](const TraceLoad& load) { return !frame.was_placed(load.b); };
  const std::optional<Blockage>& blockage = found.blockage;
  const bool chained = blockage && std::ranges::all_of(blockage->chain, stands);
  const Vec2 end = chained ? draw_chain(canvas, frame, body, *blockage) : Vec2{0, 0};
  draw_causes(canvas, frame, body, explainer, *found.motion, roomy);
  if (!chained || (!roomy && blockage->support == Support::opponent)) return;
  canvas.tag(end, blockage->chain.empty() ? Vec2{0, 1} : blockage->chain.back().normal,
             frame.name(blockage->bearer) + ": " + caption_of(blockage->support), palette::load);
}

}  // namespace

void add_why_overlay(Parts& parts) { parts.add_overlay({Layer::tags, draw_findings}); }

}  // namespace shove::editor
