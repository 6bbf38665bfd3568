// Driving bodies by hand while the scene plays.

#include <algorithm>
#include <utility>

#include <shove/error.hpp>
#include <shove/scene/live.hpp>
#include <shove/scene/tracks.hpp>
#include "debug/vectors.hpp"
#include "document/edits.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// A body at rest is steered at this many of its own widths a second.
constexpr float widths_per_second = 4;

}  // namespace

void Workbench::pull(const std::string& name, Vec2 target) {
  if (game_ && !follows_game()) throw Error("A game's past cannot be changed.");
  if (game_) game_->pull(name, target);
  if (pull_) {
    pull_->target = target;
    return;
  }
  arrive();
  const scene::Runner& present = timeline_.present();
  const BodyId id = present.find(name);
  if (present.world().contains(id))
    pull_ = {name, target, present.world().velocity(id), present.appearance(id).chase};
}

void Workbench::steer(Vec2 way) {
  const bool wanted = way != Vec2{0, 0} && direction() > 0 && !selection().names().empty();
  if (steering_ && (!wanted || steering_->name != selection().names().front())) end_gesture();
  if (!wanted) return;
  if (!steering_) {
    const std::vector<scene::Body> bodies = selected_bodies();
    if (document_.in_gesture() || bodies.empty() || notes_.locked.contains(bodies[0].name)) return;
    const BodyDef& def = bodies[0].def;
    const float width = shorter_side(bounding_box(def.shape, {}));
    const float own = length(def.velocity);
    begin_gesture();
    steering_ = {bodies[0].name, own > 0 ? own : widths_per_second * width};
  }
  steering_->velocity = way / length(way) * steering_->speed;
}

void Workbench::commit_driving() {
  end_gesture();
  if (!unkept_driving_) return;
  document_.commit(*unkept_driving_, "Keep steering", driving_step_);
  discard_driving();
}

void Workbench::discard_driving() {
  if (!unkept_driving_) return;
  unkept_driving_.reset();
  scene_changed();
}

void Workbench::script_velocity(const char* label, const std::string& name, Vec2 velocity,
                                const std::optional<scene::Chase>& chase) {
  arrive();
  const scene::Runner& present = timeline_.present();
  const BodyId id = present.find(name);
  if (!present.world().contains(id)) return;
  const scene::Body before = present.body(id);
  scene::Body after = before;
  after.def.velocity = velocity;
  after.chase = chase;
  if (after == before) return;
  const auto change = [&](scene::Scene& scene, int step) {
    script_change(scene, step, scene::difference(before, after));
  };
  if (keep_driving || game_) {
    edit(label, change);
    return;
  }
  validate(after.def);
  scene::Scene next = scene();
  change(next, step());
  forget_outcome(next);
  driving_step_ = unkept_driving_ ? std::min(driving_step_, step()) : step();
  unkept_driving_ = std::make_shared<const scene::Scene>(std::move(next));
  scene_changed();
}

void Workbench::before_step() {
  if (pull_ && !game_) apply_pull();
  if (steering_) script_velocity("Steer", steering_->name, steering_->velocity);
}

void Workbench::apply_pull() {
  const World& world = timeline_.arrived().world();
  const BodyId id = timeline_.arrived().find(pull_->name);
  if (!world.contains(id)) return;
  script_velocity("Drag", pull_->name, scene::live::pulling_velocity(world, id, pull_->target));
}

}  // namespace shove::editor
