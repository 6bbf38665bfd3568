// The other run's bodies, where they differ from this one's.

#include "workbench/other_run.hpp"

#include <algorithm>

#include "debug/text.hpp"
#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/thinning.hpp"

namespace shove::editor {
namespace {

void draw_other_run(const Canvas& canvas, Viewer& bench, const OtherRun& other) {
  const scene::Runner* runner = other.present();
  if (!runner || bench.moment()) return;
  const Frame& frame = bench.frame();
  const World& world = runner->world();
  const std::vector<BodyId> ids = world.bodies();
  const auto twin_of = [&](BodyId id) { return frame.find(frame.runner->find(runner->name(id))); };
  std::vector<Claim> claims;
  for (std::size_t item = 0; item < ids.size(); ++item) {
    const Aabb box = world.bounding_box(ids[item]);
    const bool in_view = overlaps(box, canvas.camera.visible());
    const ShownBody* twin = in_view || !frame.selected.empty() ? twin_of(ids[item]) : nullptr;
    const Pose pose = world.pose(ids[item]);
    const bool selected = twin && twin->selected;
    if ((!in_view && !selected) ||
        (twin && (twin->hidden || (twin->def.pose() == pose && twin->box == box))))
      continue;
    const float apart =
        twin ? length(box.min - twin->box.min) + length(box.max - twin->box.max) : max_magnitude;
    // One that would lie on its twin is drawn only where the twin has been asked about.
    if (selected || !twin || apart * canvas.camera.scale >= px(2) || pose.angle != twin->def.angle)
      claims.push_back({item, pose.position, apart, selected});
  }
  thin_out(claims, {80, 16}, frame, canvas.camera);

  std::ranges::stable_sort(claims, {}, &Claim::of_selection);
  for (const Claim& claim : claims) {
    const BodyDef def = world.body(ids[claim.item]);
    const ImU32 color = faded(palette::alarm, claim.of_selection ? 1 : 0.6F);
    canvas.body(def.shape, def.pose(), color, claim.of_selection ? 1.8F : 1);
    if (!claim.of_selection || !frame.has_small_selection()) continue;
    const Vec2 own = twin_of(ids[claim.item])->def.position;
    canvas.dashed_line(own, def.position, color);
    const Aabb box = world.bounding_box(ids[claim.item]);
    canvas.tag({centre_of(box).x, box.max.y}, {0, 1},
               "other run: " + brief(length(def.position - own), 3) + " away", palette::alarm);
  }
}

}  // namespace

void add_other_run_overlay(Parts& parts) { parts.add_overlay({Layer::arrows, draw_other_run}); }

}  // namespace shove::editor
